zoetrope_library(patch SHADERS patch PUBLIC gl PRIVATE dep::stb
                 HEADERS animation cells pack pack_file packer picture renderer source sprite survey timeline)
