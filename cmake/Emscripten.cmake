# Toolchain file of the web preset: hands over to the Emscripten whose emcc is first on PATH.
find_program(ZOETROPE_EMCC emcc NO_CMAKE_FIND_ROOT_PATH)
if(NOT ZOETROPE_EMCC)
  message(FATAL_ERROR "The web build needs Emscripten: install the package 'emscripten' or put emcc on PATH.")
endif()
get_filename_component(emscripten_bin "${ZOETROPE_EMCC}" DIRECTORY)
execute_process(COMMAND "${emscripten_bin}/em-config" EMSCRIPTEN_ROOT
                OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")

# Debian keeps the JavaScript optimiser's modules where only its own build of Node.js looks.
if(EXISTS /usr/share/nodejs/acorn)
  set(ENV{NODE_PATH} /usr/share/nodejs)
  set(CMAKE_CXX_LINKER_LAUNCHER "${CMAKE_COMMAND}" -E env NODE_PATH=/usr/share/nodejs)
endif()
