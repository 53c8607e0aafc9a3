// A model's textures.
#pragma once

#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

/// As decode_image, but a JPEG is not turned: texture coordinates are of the pixels as they are stored.
Image decode_texture(ByteView file, std::string_view name);

}  // namespace zoetrope::io
