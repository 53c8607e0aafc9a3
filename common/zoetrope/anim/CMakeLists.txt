file(GLOB sources CONFIGURE_DEPENDS *.cpp fbx/*.cpp gltf/*.cpp)
zoetrope_library(anim SOURCES ${sources} PUBLIC io dep::glm PRIVATE dep::fastfloat dep::meshoptimizer dep::zlib
                 HEADERS gltf model pose)
zoetrope_favour_size(zoetrope_anim EXCEPT pose.cpp dual_quaternions.cpp fbx/curve.cpp fbx/resample.cpp fbx/tree.cpp
                     gltf/document.cpp gltf/read_meshes.cpp)

if(NOT EMSCRIPTEN)
  zoetrope_link(zoetrope_anim PRIVATE dep::draco)
  target_sources(zoetrope_anim PRIVATE decoders/draco.cpp)
  return()
endif()

target_sources(zoetrope_anim PRIVATE decoders/page.cpp)
set_source_files_properties(decoders/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Makes site/decoders/draco.js and .wasm, which web/decoders.js fetches.
if(ZOETROPE_DEMOS)
  add_executable(decoder-draco decoders/module.cpp decoders/draco.cpp)
  zoetrope_warn(decoder-draco)
  zoetrope_link(decoder-draco PRIVATE io dep::draco)
  zoetrope_favour_size(decoder-draco)
  target_compile_definitions(decoder-draco PRIVATE ZOETROPE_HAS_DRACO)
  set_target_properties(decoder-draco PROPERTIES OUTPUT_NAME draco
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/site/decoders")
  target_link_options(decoder-draco PRIVATE --no-entry ${ZOETROPE_MODULE_OPTIONS})
endif()
