# Natively it is optional: without it, Draco-compressed glTF is refused. A page's decoder is built from source.
if(NOT CMAKE_CROSSCOMPILING)
  find_path(ZOETROPE_DRACO_INCLUDE draco/compression/decode.h)
  find_library(ZOETROPE_DRACO_LIBRARY draco)
endif()
if(NOT EMSCRIPTEN)
  zoetrope_use_optional(draco DRACO)
  return()
endif()

zoetrope_fetch_source(source DEBIAN draco GIT https://github.com/google/draco.git TAG 1.5.7)
set(made "${Zoetrope_BINARY_DIR}/deps/draco")
# What glTF's profile of the format needs.
file(CONFIGURE OUTPUT "${made}/draco/draco_features.h" CONTENT [[
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
]])
set(folders attributes compression core mesh metadata point_cloud)
list(TRANSFORM folders REPLACE ".+" "${source}/src/draco/\\0/*.cc")
file(GLOB_RECURSE files ${folders})
list(FILTER files EXCLUDE REGEX
     "(test|encode|kd_tree|/algorithms/|builder|cleanup|equivalent|features|splitter|stripifier|mesh_utils|structural|property_)[^/]*(/[^/]*)?$")
zoetrope_use_sources(draco SOURCES ${files} INCLUDE "${source}/src" "${made}")
set_target_properties(built_draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 30)
zoetrope_favour_size(built_draco)
