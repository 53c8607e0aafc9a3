zoetrope_library(gl PUBLIC io dep::glm PRIVATE dep::gles
                 HEADERS buffer device host_state mesh object program rect shader_source target texture)

set(shaders "${PROJECT_SOURCE_DIR}/shaders")
file(GLOB_RECURSE files CONFIGURE_DEPENDS "${shaders}/*.vert" "${shaders}/*.frag" "${shaders}/*.glsl")
zoetrope_embed(zoetrope_gl FUNCTION zoetrope::gl::embedded_shaders BASE "${shaders}" FILES ${files})
