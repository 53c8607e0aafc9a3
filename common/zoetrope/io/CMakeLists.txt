zoetrope_library(io PRIVATE dep::stb dep::zlib HEADERS bytes embedded error files image limits task write)
zoetrope_favour_size(built_fmt)
