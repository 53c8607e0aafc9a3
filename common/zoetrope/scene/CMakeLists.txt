zoetrope_library(scene SHADERS scene PUBLIC gl
                 HEADERS camera environment frame ground light shadow shadow_map sky terrain)
