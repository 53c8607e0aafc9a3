# The ES 3.0 entry points: the browser's own, or libepoxy's, which also serve a desktop 3.3 context.
if(EMSCRIPTEN)
  return()
endif()
zoetrope_use_package(gles epoxy found)
if(found)
  return()
endif()

# libepoxy's own build needs Meson, and only runs this generator and compiles the result.
zoetrope_fetch_source(source DEBIAN libepoxy GIT https://github.com/anholt/libepoxy.git TAG 1.5.10)
find_package(Python3 REQUIRED)
set(out "${Zoetrope_BINARY_DIR}/deps/epoxy")
set(apis gl)
set(files "${source}/src/dispatch_common.c")
set(has_egl 0)
if(WIN32)
  list(APPEND apis wgl)
  list(APPEND files "${source}/src/dispatch_wgl.c")
elseif(NOT APPLE)
  set(has_egl 1)
  list(APPEND apis egl)
  list(APPEND files "${source}/src/dispatch_egl.c")
endif()

file(CONFIGURE OUTPUT "${out}/config.h" CONTENT "#define ENABLE_EGL ${has_egl}\n#define ENABLE_GLX 0\n")
file(MAKE_DIRECTORY "${out}/epoxy")
foreach(api IN LISTS apis)
  list(APPEND files "${out}/${api}_generated_dispatch.c")
  if(NOT EXISTS "${out}/${api}_generated_dispatch.c")
    execute_process(COMMAND "${Python3_EXECUTABLE}" "${source}/src/gen_dispatch.py" --header --source
                            "--includedir=${out}/epoxy" "--srcdir=${out}" "${source}/registry/${api}.xml"
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()
zoetrope_use_sources(gles SOURCES ${files} INCLUDE "${source}/include" "${out}" DEFINE EPOXY_PUBLIC=extern
                     LINK ${CMAKE_DL_LIBS})
target_include_directories(built_gles PRIVATE "${source}/src")
