zoetrope_library(scene PUBLIC gl)
