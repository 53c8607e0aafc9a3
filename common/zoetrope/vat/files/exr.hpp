// OpenEXR pictures, through tinyexr.
#pragma once

#include <glm/vec3.hpp>

#include "zoetrope/io/image.hpp"

namespace zoetrope::vat {

using FloatImage = io::Raster<glm::vec3>;

/// Throws io::Error.
FloatImage decode_exr(io::ByteView file, std::string_view name);

/// As 32-bit floats, compressed without loss.
io::Bytes encode_exr(const FloatImage& image);

}  // namespace zoetrope::vat
