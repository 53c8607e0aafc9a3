// The mesh compression extensions.
#pragma once

#include <array>
#include <map>

#include "zoetrope/anim/gltf/document.hpp"

namespace zoetrope::anim::gltf {

inline constexpr std::array meshopt_extensions = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// A buffer view's contents, from the extension's object on it and the bytes that it points to.
io::Bytes decode_meshopt(const io::JsonField& extension, io::ByteView compressed);

/// In meshopt_v1.cpp. The stride is a multiple of 4, and for the filter 4 or 8. Returns whether the data is
/// sound.
bool decode_attributes_v1(io::ByteView compressed, std::size_t stride, std::span<std::uint8_t> bytes);
void undo_color_filter(std::size_t stride, std::span<std::uint8_t> bytes);

/// A primitive's values by attribute name, and its triangles under "indices". Empty if it is not compressed,
/// or if this build cannot decode it.
std::map<std::string, std::vector<double>> decode_draco(Document& document, const io::JsonField& primitive);

}  // namespace zoetrope::anim::gltf
