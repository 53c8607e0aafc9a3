// A height or density map from a picture or from raw samples. One larger than scene::map_side is averaged
// down.
#pragma once

#include "zoetrope/scene/ground.hpp"

namespace zoetrope::grass {

/// Brightness times alpha.
scene::Map map_from(const io::Image16& image);

/// Heights in metres, or in any other range than 0 to 1, are stretched to that.
scene::Map map_from(const io::Raster<glm::vec3>& image);

/// Whether it is named as a square of samples, .r16 or .raw.
bool is_raw_map(std::string_view name);

/// A MapDecoder.
scene::Map decode_png_or_raw(io::ByteView file, std::string_view name);

}  // namespace zoetrope::grass
