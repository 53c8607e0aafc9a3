zoetrope_library(vat SHADERS crowd PUBLIC anim scene PRIVATE dep::meshoptimizer dep::tinyexr
                 HEADERS bake bake_files baker character crowd crowd_renderer levels shot)
zoetrope_favour_size(FILES files/openvat_*.cpp files/own.cpp files/skeleton.cpp)
