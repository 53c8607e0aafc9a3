# Tests are found by place: a doctest program for each folder of unit/ and render/, and a Node.js test for each
# *.test.js. Cases in files named *_samples.cpp read ../shared/samples and report a skip without it.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
                            "ZOETROPE_SOURCE=\"${PROJECT_SOURCE_DIR}\";ZOETROPE_BUILD=\"${PROJECT_BINARY_DIR}\"")
zoetrope_link(test_support PUBLIC app dep::doctest)
zoetrope_link(test_support PRIVATE anim dep::fmt dep::zlib)

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/* render/*)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME library)
  string(REPLACE "/" "." name "${folder}")
  string(REPLACE "/" "-" program "${folder}")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${program} ${sources})
  # Tests compile in half the time without optimisation; the libraries under test keep theirs.
  target_compile_options(${program} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_link_libraries(${program} PRIVATE test_support Zoetrope::${library})

  add_test(NAME ${name} COMMAND ${program} --source-file-exclude=*_samples.cpp)
  if(sources MATCHES "_samples.cpp")
    add_test(NAME ${name}.samples COMMAND ${program} --source-file=*_samples.cpp --needs-samples)
    set_tests_properties(${name}.samples PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
set_source_files_properties(render/vat/switches.cpp render/vat/throng.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
target_link_libraries(unit-rig PRIVATE Zoetrope::anim Zoetrope::editor)
target_link_libraries(unit-io PRIVATE Zoetrope::io_exr)
target_link_libraries(unit-vat PRIVATE Zoetrope::vat_baselines)
target_link_libraries(render-tiles PRIVATE Zoetrope::patch)
target_link_libraries(render-vat PRIVATE Zoetrope::vat_baselines)
target_link_libraries(render-scene PRIVATE Zoetrope::grass Zoetrope::rig Zoetrope::vat)

# bench/calls.bench.js runs this.
file(GLOB timed_calls CONFIGURE_DEPENDS bench/calls/*.cpp)
add_executable(bench-calls ${timed_calls})
target_link_libraries(bench-calls PRIVATE test_support Zoetrope::grass Zoetrope::patch Zoetrope::rig Zoetrope::tiles
                      Zoetrope::vat)

# bench/fbx.bench.js runs this.
add_executable(bench-model-reading bench/model_reading.cpp)
target_link_libraries(bench-model-reading PRIVATE Zoetrope::anim)

add_subdirectory(fuzz)
add_subdirectory(soak)

# package/install.test.js builds these from outside; here they are only compiled, for the linter.
file(GLOB games CONFIGURE_DEPENDS package/game/*.cpp ../examples/*/*.cpp)
add_library(outside_game OBJECT ${games})
zoetrope_link(outside_game PRIVATE gl dep::sdl2)

find_program(ZOETROPE_NODE node)
if(NOT ZOETROPE_NODE)
  message(STATUS "Node.js was not found: the command-line, window and browser tests are left out")
  return()
endif()
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.test.js)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "(.+)/(.+).test.js" "\\1.\\2" name "${script}")
  add_test(NAME ${name} COMMAND "${ZOETROPE_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT "ZOETROPE_BIN=${PROJECT_BINARY_DIR}/bin")
endforeach()
# The longest go first, so that no core waits for them at the end.
set_tests_properties(package.install cli.crowd-samples PROPERTIES COST 1000)
