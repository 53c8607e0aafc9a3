# For each of targets/, a test that replays its corpus and, in the sanitize preset, a libFuzzer program.
file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  add_library(loader_${name} OBJECT "${source}")
  target_include_directories(loader_${name} PUBLIC ..)
  zoetrope_link(loader_${name} PUBLIC vat grass rig patch tiles io_exr io_zip dep::json)

  add_executable(replay-${name} entry.cpp)
  target_link_libraries(replay-${name} PRIVATE loader_${name})
  add_test(NAME fuzz.${name} COMMAND replay-${name} "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")

  if(ZOETROPE_SANITIZE)
    add_executable(fuzz-${name} entry.cpp)
    target_compile_definitions(fuzz-${name} PRIVATE ZOETROPE_LIBFUZZER)
    target_link_libraries(fuzz-${name} PRIVATE loader_${name} -fsanitize=fuzzer)
  endif()
endforeach()
