zoetrope_library(anim PUBLIC io dep::glm PRIVATE dep::meshoptimizer dep::draco)
