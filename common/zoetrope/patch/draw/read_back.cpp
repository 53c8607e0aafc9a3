#include "zoetrope/patch/draw/read_back.hpp"

#include <algorithm>

#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/picture.hpp"

namespace zoetrope::patch {

// In tiles, because a picture in cells may be larger than any target.
io::Image read_back(gl::Device& device, Batch& batch, const Sprite& sprite, int frame) {
  const int side = gl::Limits().texture_side;
  const gl::Target target(
      device, {.width = std::min(side, sprite.width()), .height = std::min(side, sprite.height())});
  const Instance whole{.frame = frame, .pivot = {0, 0}};
  io::Image image(sprite.width(), sprite.height());
  for (int y = 0; y < image.height; y += side) {
    for (int x = 0; x < image.width; x += side) {
      const gl::Pass pass(device, {.target = &target, .clear_color = glm::vec4(0)});
      // Pixelated, so that rounding in a large quad's coordinates cannot blend neighbours in.
      batch.draw(sprite, {&whole, 1}, {.centre = {x, y}}, {target.width(), target.height()}, true);
      const io::Image tile = target.read();
      paste(tile, bounds(tile), image, x, y);
    }
  }
  return image;
}

}  // namespace zoetrope::patch
