// A rectangle of pixels.
#pragma once

#include "zoetrope/io/picture.hpp"

namespace zoetrope::gl {

using io::Rect;

}  // namespace zoetrope::gl
