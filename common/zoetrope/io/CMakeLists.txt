zoetrope_library(io PUBLIC dep::glm PRIVATE dep::minizip dep::stb dep::zlib
                 HEADERS box bytes embedded error files image limits picture task write)
