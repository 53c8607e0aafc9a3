zoetrope_library(io PUBLIC dep::fmt dep::json PRIVATE dep::stb dep::zlib)
zoetrope_favour_size(built_fmt)
