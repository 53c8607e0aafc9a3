zoetrope_library(tiles SHADERS parallax PUBLIC gl PRIVATE dep::pugixml dep::stb dep::zlib dep::zstd
                 HEADERS art box grid map objects properties provider queries renderer scene tile_map view world)
