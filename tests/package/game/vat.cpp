// A crowd, from near to far enough for impostors.
#include "zoetrope/vat/crowd.hpp"

#include "game.hpp"

using namespace zoetrope;

void load_and_draw(gl::Device& device, const std::string& path) {
  vat::Crowd crowd(device, vat::load(path));
  for (int i = 0; i < 64; ++i) crowd.spawn({.position = glm::vec3(-0.3F, 0, -1) * static_cast<float>(i)});
  crowd.draw({.view = camera(), .time_s = 0.3});
}
