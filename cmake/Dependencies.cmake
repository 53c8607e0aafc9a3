# Finds third-party libraries. Each has a file in deps/ that defines the target dep::<name> from the system's
# package or, failing that, from source: Debian's source package where there is one, else a pinned release.
# A target's ZOETROPE_LOOKUPS are the lines with which the installed package finds the system's library again.
include_guard(GLOBAL)
include(FetchContent)
find_package(PkgConfig QUIET)

if(DEFINED ENV{ZOETROPE_CACHE})
  set(default_cache "$ENV{ZOETROPE_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(default_cache "$ENV{XDG_CACHE_HOME}/zoetrope")
elseif(DEFINED ENV{HOME})
  set(default_cache "$ENV{HOME}/.cache/zoetrope")
else()
  set(default_cache "${CMAKE_BINARY_DIR}/cache")
endif()
set(ZOETROPE_CACHE "${default_cache}" CACHE PATH "Library sources and builds shared between build trees")

# Defines dep::<name> for each name. A function, so that a recipe's variables stay its own.
function(zoetrope_require)
  foreach(name IN LISTS ARGN)
    if(NOT TARGET dep::${name})
      add_library(dep_${name} INTERFACE)
      add_library(dep::${name} ALIAS dep_${name})
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/deps/${name}.cmake")
    endif()
  endforeach()
endfunction()

# Sets <result> to a folder with a library's source.
function(zoetrope_fetch_source result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DEBIAN;GIT;TAG" "")
  find_program(ZOETROPE_DPKG_SOURCE dpkg-source NO_CMAKE_FIND_ROOT_PATH)
  file(MAKE_DIRECTORY "${ZOETROPE_CACHE}/sources")
  file(LOCK "${ZOETROPE_CACHE}/sources" DIRECTORY GUARD FUNCTION)

  set(folder "${ZOETROPE_CACHE}/sources/${arg_DEBIAN}")
  if(arg_DEBIAN AND ZOETROPE_DPKG_SOURCE AND NOT EXISTS "${folder}")
    message(STATUS "Fetching the source package ${arg_DEBIAN}")
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/debian-source.sh"
                            "${arg_DEBIAN}" "${folder}" "${ZOETROPE_CACHE}/apt")
  endif()
  if(NOT arg_DEBIAN OR NOT EXISTS "${folder}")
    get_filename_component(name "${arg_GIT}" NAME_WE)
    string(TOLOWER "zoetrope_${name}" name)
    # SOURCE_SUBDIR names no folder, so that the library's own build stays out of ours.
    FetchContent_Declare(${name} GIT_REPOSITORY "${arg_GIT}" GIT_TAG "${arg_TAG}" SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    set(folder "${${name}_SOURCE_DIR}")
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Gives dep::<name> a header-only library. ENTRIES are its files and folders under an include folder. They are
# linked into a folder of their own, because a cross compiler must never see the system's include folder.
function(zoetrope_use_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "GIT;TAG;SUBDIR" "ENTRIES;SUFFIXES")
  list(GET arg_ENTRIES 0 probe)
  find_path(ZOETROPE_${name}_INCLUDE "${probe}" PATHS /usr/include /usr/local/include
            PATH_SUFFIXES ${arg_SUFFIXES} NO_CMAKE_FIND_ROOT_PATH NO_SYSTEM_ENVIRONMENT_PATH)
  set(origin "${ZOETROPE_${name}_INCLUDE}")
  if(NOT origin)
    zoetrope_fetch_source(origin GIT "${arg_GIT}" TAG "${arg_TAG}")
    string(APPEND origin "/${arg_SUBDIR}")
  endif()
  set(private "${PROJECT_BINARY_DIR}/deps/${name}")
  file(MAKE_DIRECTORY "${private}")
  foreach(entry IN LISTS arg_ENTRIES)
    if(CMAKE_HOST_WIN32)
      file(COPY "${origin}/${entry}" DESTINATION "${private}")
    else()
      file(CREATE_LINK "${origin}/${entry}" "${private}/${entry}" SYMBOLIC)
    endif()
  endforeach()
  target_include_directories(dep_${name} SYSTEM INTERFACE "$<BUILD_INTERFACE:${private}>")
endfunction()

# Gives dep::<name> the system's library, if pkg-config knows <module>, and sets <found>. A version such as >=1.3 may
# follow.
function(zoetrope_use_package name module found)
  set(${found} FALSE PARENT_SCOPE)
  if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(ZOETROPE_${module} QUIET IMPORTED_TARGET GLOBAL ${module}${ARGN})
    if(ZOETROPE_${module}_FOUND)
      target_link_libraries(dep_${name} INTERFACE PkgConfig::ZOETROPE_${module})
      set_property(TARGET dep_${name} APPEND PROPERTY ZOETROPE_LOOKUPS "find_dependency(PkgConfig)"
                   "pkg_check_modules(ZOETROPE_${module} REQUIRED QUIET IMPORTED_TARGET ${module})")
      set(${found} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Gives dep::<name> the library that ZOETROPE_<NAME>_LIBRARY and _INCLUDE name, if both were found, and defines
# ZOETROPE_HAS_<NAME> for its users.
function(zoetrope_use_optional name NAME)
  if(ZOETROPE_${NAME}_INCLUDE AND ZOETROPE_${NAME}_LIBRARY)
    target_include_directories(dep_${name} SYSTEM INTERFACE "$<BUILD_INTERFACE:${ZOETROPE_${NAME}_INCLUDE}>")
    target_link_libraries(dep_${name} INTERFACE "$<BUILD_INTERFACE:${ZOETROPE_${NAME}_LIBRARY}>" $<INSTALL_INTERFACE:${name}>)
    target_compile_definitions(dep_${name} INTERFACE ZOETROPE_HAS_${NAME})
  else()
    unset(ZOETROPE_${NAME}_LIBRARY CACHE)
  endif()
endfunction()

# Gives dep::<name> a static library compiled here, as the target built_<name>.
function(zoetrope_use_sources name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDE;DEFINE;LINK")
  add_library(built_${name} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
  set_target_properties(built_${name} PROPERTIES OUTPUT_NAME zoetrope_${name})
  list(TRANSFORM arg_INCLUDE REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  target_include_directories(built_${name} SYSTEM PUBLIC ${arg_INCLUDE})
  target_compile_definitions(built_${name} PUBLIC ${arg_DEFINE})
  target_compile_options(built_${name} PRIVATE -w)
  target_link_libraries(built_${name} PRIVATE ${arg_LINK})
  target_link_libraries(dep_${name} INTERFACE built_${name})
endfunction()

# As zoetrope_use_sources, for a header-only library whose implementation is switched on by <code>.
function(zoetrope_use_implementation name code)
  set(source "${PROJECT_BINARY_DIR}/deps/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "${code}\n" @ONLY)
  zoetrope_use_sources(${name} SOURCES "${source}" INCLUDE "${PROJECT_BINARY_DIR}/deps/${name}" ${ARGN})
endfunction()
