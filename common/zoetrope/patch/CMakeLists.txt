zoetrope_library(patch PUBLIC gl PRIVATE dep::gif dep::stb)
