zoetrope_library(scene SOURCES . draw SHADERS scene/*.vert scene/*.frag PUBLIC gl
                 HEADERS camera cutouts frame ground shadow_map sky terrain)
