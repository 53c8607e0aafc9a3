zoetrope_library(io PRIVATE dep::minizip dep::stb dep::zlib
                 HEADERS bytes embedded error files image limits task write)
