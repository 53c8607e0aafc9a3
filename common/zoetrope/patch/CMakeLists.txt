zoetrope_library(patch SHADERS patch PUBLIC gl PRIVATE dep::stb
                 HEADERS animation batch cells pack pack_file packer picture player renderer source sprite survey timeline)
