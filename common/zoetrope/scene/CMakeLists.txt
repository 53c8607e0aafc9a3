zoetrope_library(scene SOURCES . draw SHADERS scene/*.vert scene/*.frag PUBLIC gl
                 HEADERS camera cutouts frame ground shadow_map sky terrain)
zoetrope_favour_size(FILES draw/grid.cpp draw/sky.cpp draw/variants.cpp)
