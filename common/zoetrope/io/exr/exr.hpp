// OpenEXR pictures, through tinyexr.
#pragma once

#include <glm/vec3.hpp>

#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

using FloatImage = Raster<glm::vec3>;

/// One channel, with or without alpha, is grey. Throws Error.
FloatImage decode_exr(ByteView file, std::string_view name);

/// As 32-bit floats, compressed without loss.
Bytes encode_exr(const FloatImage& image);

}  // namespace zoetrope::io
