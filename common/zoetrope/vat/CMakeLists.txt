zoetrope_library(vat SHADERS crowd PUBLIC anim scene PRIVATE dep::meshoptimizer
                 HEADERS bake bake_files baker character crowd crowd_renderer levels shot)
zoetrope_favour_size(FILES files/*.cpp bake/edit.cpp)
