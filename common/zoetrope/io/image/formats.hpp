// What the image decoders share.
#pragma once

#include <cstdint>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

/// Throws Error for an image that has no pixels, or is over the limits.
ImageSize checked_size(std::uint64_t width, std::uint64_t height, std::string_view name);

/// "is damaged or cut short (reason)". The reason may be null.
Error damaged(std::string_view name, const char* reason);

inline bool is_png(ByteView file) { return as_text(file).starts_with("\x89PNG"); }

// PNG, JPEG, TGA and BMP, as they are stored.
ImageSize stb_size(ByteView file, std::string_view name);
Image stb_decode(ByteView file, std::string_view name);
Image16 stb_decode16(ByteView file, std::string_view name);

}  // namespace zoetrope::io
