// A sprite.
#include "zoetrope/patch/batch.hpp"

#include "game.hpp"

using namespace zoetrope;

void load_and_draw(gl::Device& device, const std::string& path) {
  const patch::Sprite sprite(device, patch::load(path));
  const patch::Instance one{.frame = 1};
  patch::Batch(device).draw(sprite, {&one, 1}, {.zoom = 2}, glm::vec2(side));
}
