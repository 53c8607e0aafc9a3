# Natively it is optional: without it, FBX is refused. A page's decoder has the FBX importer alone, from source.
if(NOT CMAKE_CROSSCOMPILING AND UNIX)
  find_path(ZOETROPE_ASSIMP_INCLUDE assimp/Importer.hpp)
  find_library(ZOETROPE_ASSIMP_LIBRARY assimp)
endif()
if(NOT EMSCRIPTEN)
  zoetrope_use_optional(assimp ASSIMP)
  return()
endif()

zoetrope_require(zlib)
zoetrope_use_headers(assimp ENTRIES utf8.h utf8 SUFFIXES utf8cpp
                     GIT https://github.com/nemtrif/utfcpp.git TAG v3.2.3 SUBDIR source)
zoetrope_fetch_source(source DEBIAN assimp GIT https://github.com/assimp/assimp.git TAG v5.2.5)
set(made "${PROJECT_BINARY_DIR}/deps/assimp")
configure_file("${source}/include/assimp/config.h.in" "${made}/assimp/config.h")

set(files AssetLib/FBX/* Common/* Material/* PostProcessing/ArmaturePopulate PostProcessing/ProcessHelper
          PostProcessing/TriangulateProcess PostProcessing/ValidateDataStructure)
list(TRANSFORM files REPLACE ".+" "${source}/code/\\0.cpp")
file(GLOB files ${files})
list(FILTER files EXCLUDE REGEX
     "Export|/(Assimp|Bitmap|SGSpatialSort|StandardShapes|Subdivision|TargetAnimation|ZipArchiveIOSystem|simd)\\.cpp")
# Every other importer and step has a switch in one of the two registries.
file(READ "${source}/code/Common/ImporterRegistry.cpp" importers)
file(READ "${source}/code/Common/PostStepRegistry.cpp" steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" switches "${importers}${steps}")
list(FILTER switches EXCLUDE REGEX "_FBX_|_TRIANGULATE_|_ARMATUREPOPULATE_|_VALIDATEDS_")  # It does not compile without these.
list(REMOVE_DUPLICATES switches)
foreach(revision IN ITEMS revision.h assimp/revision.h)
  file(CONFIGURE OUTPUT "${made}/${revision}" CONTENT
       "#define GitVersion 0\n#define GitBranch \"\"\n#define VER_MAJOR 5\n#define VER_MINOR 0\n#define VER_PATCH 0\n")
endforeach()
zoetrope_use_sources(assimp SOURCES ${files} INCLUDE "${source}/include" "${made}" "${source}/code" LINK dep::zlib)
target_compile_definitions(built_assimp PRIVATE ${switches} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)
zoetrope_favour_size(built_assimp)
