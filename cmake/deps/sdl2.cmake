# SDL2. Configuring it for another platform takes minutes, so it is built once into the shared cache.
zoetrope_use_package(sdl2 sdl2 found)
if(found)
  return()
endif()

set(prefix "${ZOETROPE_CACHE}/sdl2-${CMAKE_SYSTEM_NAME}-${CMAKE_C_COMPILER_ID}-${CMAKE_C_COMPILER_VERSION}")
file(LOCK "${prefix}.lock" GUARD FUNCTION)
if(NOT EXISTS "${prefix}/lib/libSDL2.a")
  zoetrope_fetch_source(source DEBIAN libsdl2 GIT https://github.com/libsdl-org/SDL.git TAG release-2.32.4)
  message(STATUS "Building SDL2 into ${prefix}; this happens once and takes a few minutes")
  set(options -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib -DSDL_SHARED=OFF -DSDL_TEST=OFF)
  foreach(unused AUDIO RENDER HAPTIC SENSOR POWER LOCALE HIDAPI)
    list(APPEND options -DSDL_${unused}=OFF)
  endforeach()
  execute_process(COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${prefix}.build" -G "${CMAKE_GENERATOR}"
                          "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" "-DCMAKE_INSTALL_PREFIX=${prefix}"
                          ${options}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${CMAKE_COMMAND}" --build "${prefix}.build" --target install
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE_RECURSE "${prefix}.build")
endif()

if(EMSCRIPTEN)
  # SDL's own package file adds -sUSE_SDL=0 and audio flags that differ between Emscripten releases.
  target_include_directories(dep_sdl2 SYSTEM INTERFACE "${prefix}/include/SDL2")
  target_link_libraries(dep_sdl2 INTERFACE "${prefix}/lib/libSDL2.a")
else()
  find_package(SDL2 CONFIG REQUIRED GLOBAL PATHS "${prefix}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  target_link_libraries(dep_sdl2 INTERFACE SDL2::SDL2-static)
endif()
