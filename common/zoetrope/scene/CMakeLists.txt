zoetrope_library(scene SHADERS scene PUBLIC gl
                 HEADERS camera camera_2d environment frame ground light shadow shadow_map sky terrain)
