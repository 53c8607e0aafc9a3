// The kinds of BMP that stb_image refuses: run-length coded ones, and those with the headers that Aseprite
// and Photoshop write for alpha.
#pragma once

#include <optional>

#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

/// Nothing for any other file. Both throw Error.
std::optional<ImageSize> rare_bmp_size(ByteView file, std::string_view name);
std::optional<Image> decode_rare_bmp(ByteView file, std::string_view name);

}  // namespace zoetrope::io
