// Rectangles of pixels, under the names that the patch library gives them.
#pragma once

#include "zoetrope/io/picture.hpp"

namespace zoetrope::patch {

using io::bounds, io::contains, io::divide_up, io::hull, io::image_bytes, io::intersection;
using io::changed_rect, io::clear, io::crop, io::halve, io::halve_again, io::paste;
using io::Rect;

}  // namespace zoetrope::patch
