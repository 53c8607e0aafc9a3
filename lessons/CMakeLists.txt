# Makes the program lesson-<name> for each demo. Its shaders are its assets: a program embeds them, and a page fetches
# them, so the page's editor and its picture start from the same text.
add_custom_target(lessons)
foreach(name IN LISTS ZOETROPE_DEMO_NAMES)
  set(target lesson-${name})
  add_executable(${target} ${name}.cpp)
  add_dependencies(lessons ${target})
  zoetrope_warn(${target})
  zoetrope_link(${target} PRIVATE app)
  set(shaders lessons/${name}.vert lessons/${name}.frag backdrops/${name}.frag backdrops/land.glsl)
  if(EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} ZOETROPE_ASSETS "${shaders}"
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/site/lessons/${name}")
    target_link_options(${target} PRIVATE -O1)  # Links in a tenth of the time, for a download that is a quarter larger.
  else()
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    list(TRANSFORM shaders PREPEND "${PROJECT_SOURCE_DIR}/shaders/")
    zoetrope_embed(${target} FUNCTION zoetrope::app::demo_assets BASE "${PROJECT_SOURCE_DIR}/shaders" FILES ${shaders})
  endif()
endforeach()
