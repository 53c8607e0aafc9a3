// A crowd, a creature, blades and terrain in one environment, for the render tests.
#pragma once

#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/rig/draw/renderer.hpp"
#include "zoetrope/rig/machine.hpp"
#include "zoetrope/scene/shadow_map.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "support/gpu.hpp"
#include "support/models.hpp"
#include "support/rigs.hpp"

namespace zoetrope::test {

enum class Thing { crowd, creature, blades, terrain };
inline constexpr std::array things{Thing::crowd, Thing::creature, Thing::blades, Thing::terrain};

struct World {
  static constexpr int width = 240;
  static constexpr int height = 160;

  World() {
    look(orbit);
    frame.environment.lighting.toward_sun = scene::toward_sky(90, 35);
    std::vector<vat::Character> characters(3, {.scale = 0.45F});
    for (int i = 0; i < 3; ++i) characters[i].stand({-1, 0, 1.0F + 0.9F * float(i)});
    crowd.set_count(characters.size());
    crowd.set(0, characters);
  }

  void look(const scene::Orbit& from) { frame.view = from.view({width, height}, 0.2F, 900); }

  void draw(Thing thing, const scene::Frame& pass) {
    if (thing == Thing::crowd) crowd.draw(pass, {.origin_m = home_m});
    if (thing == Thing::creature) {
      creature.draw(pass, tiger, {machine.posture(), glm::translate(glm::mat4(1), {0, 0, -1.5F}), home_m});
    }
    if (thing == Thing::blades) blades.draw(pass, terrain, grass);
    if (thing == Thing::terrain) terrain.draw(pass);
  }

  io::Image picture(std::span<const Thing> shown = things) {
    return gpu.render(width, height, [&] {
      for (const Thing thing : shown) draw(thing, frame);
    });
  }

  /// The pixels of picture() that show a thing.
  std::vector<std::size_t> pixels_of(Thing thing) {
    const io::Image all = picture(), alone = picture({&thing, 1});
    std::vector<std::size_t> pixels;
    for (std::size_t i = 0; i < all.pixels.size(); ++i) {
      if (alone.pixels[i].a != 0 && alone.pixels[i] == all.pixels[i]) pixels.push_back(i);
    }
    return pixels;
  }

  /// From the sun's side.
  const scene::Orbit orbit{.target = {0, 0.6F, 0}, .distance = 6, .yaw_rad = 1.3F, .pitch_rad = 0.6F};
  scene::Frame frame;
  glm::dvec2 home_m{};  ///< Where the crowd and the creature stand in the world.

  Gpu gpu;
  vat::Bake bake = baked(worm());
  vat::CrowdRenderer crowd{gpu.device, bake};
  rig::Rig tiger = built_in_rig();
  rig::TunedMachine machine{tiger};
  rig::Renderer creature{gpu.device, rig::Method::tuned, rig::build_skin(tiger)};
  grass::Plants grass{.blades = 150'000, .height_m = 0.4F, .flowers = 0, .plumes = 0};
  grass::Blades blades{gpu.device};
  scene::Terrain terrain{gpu.device};
  scene::ShadowMap shadows{gpu.device};
};

inline double brightness(const io::Image& picture, std::span<const std::size_t> pixels) {
  double sum = 0;
  for (const std::size_t i : pixels) sum += picture.pixels[i].r + picture.pixels[i].g;
  return sum / double(2 * pixels.size());
}

}  // namespace zoetrope::test
