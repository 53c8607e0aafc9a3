zoetrope_library(io PUBLIC dep::fmt dep::json PRIVATE dep::stb dep::zlib)
