zoetrope_library(gl PUBLIC io dep::glm PRIVATE dep::gles
                 HEADERS buffer device host_state mesh object program rect shader_source target texture)
