zoetrope_library(scene PUBLIC gl HEADERS camera light shadow)
