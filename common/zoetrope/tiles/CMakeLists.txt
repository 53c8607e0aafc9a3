zoetrope_library(tiles_runtime SOURCES . draw SHADERS parallax/* PUBLIC gl HEADERS map queries scene tile_map)
zoetrope_library(tiles IMPORTERS SOURCES import import/ldtk import/tiled PUBLIC io
                 PRIVATE dep::pugixml dep::zlib dep::zstd)
