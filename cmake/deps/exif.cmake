zoetrope_use_package(exif libexif found)
if(found)
  return()
endif()
zoetrope_fetch_source(source DEBIAN libexif GIT https://github.com/libexif/libexif.git TAG v0.6.24)
# The two headers that its own build would make. Only one number is read, so its tags' texts are left out.
set(made "${Zoetrope_BINARY_DIR}/deps/exif")
file(CONFIGURE OUTPUT "${made}/config.h" CONTENT [[
#define GETTEXT_PACKAGE "libexif"
#define NO_VERBOSE_TAG_STRINGS
#define NO_VERBOSE_TAG_DATA
]])
file(CONFIGURE OUTPUT "${made}/libexif/_stdint.h" CONTENT "#include <stdint.h>\n")
file(GLOB_RECURSE files "${source}/libexif/*.c")
zoetrope_use_sources(exif SOURCES ${files} INCLUDE "${made}" "${source}")
zoetrope_favour_size(built_exif)
