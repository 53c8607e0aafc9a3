zoetrope_library(vat PUBLIC anim scene PRIVATE dep::meshoptimizer dep::tinyexr)
zoetrope_favour_size(FILES files/openvat_*.cpp files/own.cpp)
