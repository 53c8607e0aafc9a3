zoetrope_library(patch PUBLIC io PRIVATE dep::gif dep::stb)
