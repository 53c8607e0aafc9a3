# Compiled here so that it reads files through our FileSource and leaves images to io.
zoetrope_require(json)
zoetrope_use_headers(tinygltf ENTRIES tiny_gltf.h GIT https://github.com/syoyo/tinygltf.git TAG v2.7.0)
zoetrope_use_implementation(tinygltf "#include <nlohmann/json.hpp>
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>"
  DEFINE TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_EXTERNAL_IMAGE
  LINK dep::json)
