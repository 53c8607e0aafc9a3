// A rectangle of pixels.
#pragma once

namespace zoetrope::gl {

/// In a framebuffer, y counts up from the bottom row; in a texture, from the first row uploaded.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

}  // namespace zoetrope::gl
