zoetrope_library(vat PUBLIC anim scene PRIVATE dep::meshoptimizer dep::tinyexr)
