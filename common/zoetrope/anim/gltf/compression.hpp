// The two mesh compression extensions.
#pragma once

#include <map>

#include "zoetrope/anim/gltf/document.hpp"

namespace zoetrope::anim::gltf {

inline constexpr const char* meshopt_extension = "EXT_meshopt_compression";
inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// A buffer view's contents, from the extension's object on it and the bytes that it points to.
io::Bytes decode_meshopt(const io::JsonField& extension, io::ByteView compressed);

/// False in a build without the Draco library.
bool has_draco();

/// A primitive's values by attribute name, and its triangles under "indices". Empty if it is not compressed,
/// or if this build cannot decode it.
std::map<std::string, std::vector<double>> decode_draco(Document& document, const io::JsonField& primitive);

}  // namespace zoetrope::anim::gltf
