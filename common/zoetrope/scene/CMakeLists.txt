zoetrope_library(scene SOURCES . draw SHADERS scene/*.vert scene/*.frag PUBLIC gl
                 HEADERS camera frame ground shadow_map sky terrain)
