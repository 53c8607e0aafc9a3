// Turns a rig's pictures into pixels.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// The picture's own PNG. Both throw io::Error.
io::ImageSize png_size(const Picture& picture);
io::Image decode_png(const Picture& picture);

/// A square with premultiplied alpha. The picture fills all but `border` pixels at each edge, and runs on
/// into those.
io::Image paint(const Picture& picture, int side, int border);

}  // namespace zoetrope::rig
