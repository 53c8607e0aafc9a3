// A creature.
#include "zoetrope/rig/creature.hpp"

#include "game.hpp"

using namespace zoetrope;

void load_and_draw(gl::Device& device, const std::string& path) {
  rig::Creature creature(device, rig::load(path));
  creature.walker().advance(0.3, {});
  creature.draw({.view = camera()});
}
