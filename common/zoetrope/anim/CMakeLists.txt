zoetrope_library(anim_runtime SOURCES . gltf PUBLIC io_runtime HEADERS model)
zoetrope_library(anim IMPORTERS SOURCES import import/fbx import/simulation PUBLIC io PRIVATE dep::fastfloat dep::meshoptimizer dep::zlib)
zoetrope_favour_size(zoetrope_anim_runtime zoetrope_anim
                     EXCEPT pose.cpp gltf/document.cpp gltf/read_meshes.cpp import/dual_quaternions.cpp
                            import/fbx/curve.cpp import/fbx/resample.cpp import/fbx/tree.cpp
                            import/simulation/obj.cpp)

if(NOT EMSCRIPTEN)
  zoetrope_link(zoetrope_anim PRIVATE dep::draco)
  target_sources(zoetrope_anim PRIVATE import/decoders/draco.cpp)
  return()
endif()

target_sources(zoetrope_anim PRIVATE import/decoders/page.cpp)
set_source_files_properties(import/decoders/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Makes site/decoders/draco.js and .wasm, which web/decoders.js fetches.
if(ZOETROPE_DEMOS)
  add_executable(decoder-draco import/decoders/module.cpp import/decoders/draco.cpp)
  zoetrope_warn(decoder-draco)
  zoetrope_link(decoder-draco PRIVATE io_runtime dep::draco)
  zoetrope_favour_size(decoder-draco)
  target_compile_definitions(decoder-draco PRIVATE ZOETROPE_HAS_DRACO)
  set_target_properties(decoder-draco PROPERTIES OUTPUT_NAME draco
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/site/decoders")
  target_link_options(decoder-draco PRIVATE --no-entry ${ZOETROPE_MODULE_OPTIONS})
endif()
