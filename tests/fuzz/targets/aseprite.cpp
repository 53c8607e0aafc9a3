// Aseprite's own files, with every frame drawn.
#include "zoetrope/io/import/aseprite.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  const io::Bytes file = first_file(inputs);
  const io::aseprite::Sprite sprite = io::aseprite::read_sprite(file, "sprite");
  if (sprite.size.width * sprite.size.height > 1 << 14) return;
  io::aseprite::Painter painter(sprite);
  io::Image canvas;
  for (std::size_t frame = 0; frame < sprite.frames.size(); ++frame) painter.paint(frame, canvas);
}
