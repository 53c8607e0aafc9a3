zoetrope_library(io PUBLIC dep::glm PRIVATE dep::exif dep::gif dep::minizip dep::spng dep::stb dep::tinyexr dep::webp dep::zlib
                 HEADERS box bytes embedded error files image limits picture task write)
zoetrope_favour_size(zoetrope_io EXCEPT image/image.cpp image/picture.cpp image/stb.cpp text/json.cpp)
