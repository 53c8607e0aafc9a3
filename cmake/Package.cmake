# `cmake --install` and CPack: the programs, the libraries with their public headers, and find_package(Zoetrope).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Static libraries hand their links on to the user, so the package has every target of ours that they reach.
get_property(libraries GLOBAL PROPERTY ZOETROPE_LIBRARIES)
add_custom_target(libraries ALL)
add_dependencies(libraries ${libraries})
zoetrope_reached(exported ${libraries})
set(lookups "")
foreach(target IN LISTS exported)
  get_property(lines TARGET ${target} PROPERTY ZOETROPE_LOOKUPS)
  list(APPEND lookups ${lines})
endforeach()
list(REMOVE_DUPLICATES lookups)
list(JOIN lookups "\n" lookups)

set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/Zoetrope")
install(TARGETS ${exported} EXPORT Zoetrope FILE_SET HEADERS)
install(EXPORT Zoetrope NAMESPACE Zoetrope:: DESTINATION "${folder}" FILE ZoetropeTargets.cmake)
file(CONFIGURE OUTPUT ZoetropeConfig.cmake @ONLY CONTENT [[
# A library that is missing stops only the projects that link it.
include(CMakeFindDependencyMacro)
find_package(PkgConfig QUIET)
macro(zoetrope_find_module module)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(ZOETROPE_${module} QUIET IMPORTED_TARGET ${module})
  endif()
endmacro()
@lookups@
include("${CMAKE_CURRENT_LIST_DIR}/ZoetropeTargets.cmake")
]])
write_basic_package_version_file(ZoetropeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/ZoetropeConfig.cmake" "${PROJECT_BINARY_DIR}/ZoetropeConfigVersion.cmake"
        DESTINATION "${folder}")

if(ZOETROPE_DEMOS)
  list(TRANSFORM ZOETROPE_DEMO_NAMES PREPEND zoetrope- OUTPUT_VARIABLE programs)
  install(TARGETS ${programs})
endif()
install(FILES CHANGELOG.md LICENSE README.md DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/zoetrope")
install(DIRECTORY players DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/zoetrope" PATTERN node_modules EXCLUDE)
install(DIRECTORY docs examples lessons shaders DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/zoetrope")

set(CPACK_PACKAGE_NAME zoetrope)
set(CPACK_PACKAGE_CONTACT "The Zoetrope project" CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_DESCRIPTION "Vertex animation textures, instanced grass, a keyframed hierarchy, patch-packed
sprites and parallax tiles, each as a program and as a C++20 library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgles2")  # libepoxy loads them while the program runs.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libdraco-dev, libepoxy-dev, libexif-dev, libfmt-dev, libgif-dev, \
libglm-dev, libmeshoptimizer-dev, libminizip-dev, libpugixml-dev, libspng-dev, libtiff-dev, libwebp-dev, \
libzstd-dev, pkg-config, zlib1g-dev")
include(CPack)
