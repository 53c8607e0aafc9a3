zoetrope_use_package(sdl2 sdl2 found)
if(found)
  return()
endif()
zoetrope_fetch_source(source DEBIAN libsdl2 GIT https://github.com/libsdl-org/SDL.git TAG release-2.32.4)

if(EMSCRIPTEN)
  # SDL ships its configuration for the web, so its own build, which probes the compiler for minutes, is not run.
  # A page needs the window, the context and events.
  set(folders . atomic cpuinfo events file loadso/dlopen render stdlib thread thread/generic timer timer/unix
              video video/emscripten video/yuv2rgb)
  list(TRANSFORM folders REPLACE ".+" "${source}/src/\\0/*.c")
  file(GLOB files ${folders})
  zoetrope_use_sources(sdl2 SOURCES ${files} INCLUDE "${source}/include")
  target_compile_definitions(built_sdl2 PRIVATE SDL_LEAN_AND_MEAN SDL_AUDIO_DISABLED SDL_JOYSTICK_DISABLED
                                                SDL_RENDER_DISABLED SDL_SENSOR_DISABLED)
  zoetrope_favour_size(built_sdl2)
  return()
endif()

# Configuring it for another platform takes minutes, so it is built once into the shared cache.
set(prefix "${ZOETROPE_CACHE}/sdl2-${CMAKE_SYSTEM_NAME}-${CMAKE_C_COMPILER_ID}-${CMAKE_C_COMPILER_VERSION}")
file(LOCK "${prefix}.lock" GUARD FUNCTION)
if(NOT EXISTS "${prefix}/lib/libSDL2.a")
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
find_package(SDL2 CONFIG REQUIRED GLOBAL PATHS "${prefix}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
target_link_libraries(dep_sdl2 INTERFACE SDL2::SDL2-static)
