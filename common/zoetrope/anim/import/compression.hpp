// The mesh compression extensions.
#pragma once

#include <array>
#include <map>

#include "zoetrope/anim/gltf/document.hpp"

namespace zoetrope::anim::gltf {

/// A buffer view's contents, from the extension's object on it and the bytes that it points to.
io::Bytes decode_meshopt(const io::JsonField& extension, io::ByteView compressed);

/// In meshopt_v1.cpp. The stride is a multiple of 4, and for the filter 4 or 8. Returns whether the data is
/// sound.
bool decode_attributes_v1(io::ByteView compressed, std::size_t stride, std::span<std::uint8_t> bytes);
void undo_color_filter(std::size_t stride, std::span<std::uint8_t> bytes);

/// A primitive's values by attribute name, and its triangles under "indices". Empty if it is not compressed.
std::map<std::string, std::vector<double>> decode_draco(Document& document, const io::JsonField& primitive);

/// Every kind of image and compression that this build has.
Decoders all_decoders();

}  // namespace zoetrope::anim::gltf
