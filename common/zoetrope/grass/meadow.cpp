#include "zoetrope/grass/meadow.hpp"

#include "zoetrope/scene/shadow.hpp"
#include "zoetrope/scene/sky.hpp"

namespace zoetrope::grass {
namespace {

scene::Frame scene_frame(const Settings& settings, const Frame& frame) {
  scene::Frame result{frame.view, settings.environment(), frame.time_s, frame.scroll_m};
  result.environment.wind.shift = frame.wind_shift;
  if (frame.method == Method::tuned && frame.overlay == Overlay::mask) result.environment.exposure = 0;
  return result;
}

}  // namespace

struct Meadow::Parts {
  explicit Parts(gl::Device& device) : terrain(device), blades(device), sky(device) {}

  scene::Terrain terrain;
  Blades blades;
  scene::Sky sky;
};

Meadow::Meadow(gl::Device& device) : parts_(std::make_unique<Parts>(device)) {}
Meadow::~Meadow() = default;

Drawn Meadow::draw(const Settings& settings, const Land& land, const Frame& frame) {
  scene::Frame shared = scene_frame(settings, frame);
  if (frame.shadow != nullptr) shared.shadows = &frame.shadow->map_at(frame.scroll_m);
  const BladeOptions options{frame.seed,          frame.method,  frame.trail,
                             frame.optimisations, frame.overlay, frame.culling_view};
  scene::Terrain& terrain = parts_->terrain;
  terrain.set_ground(land.ground(settings));
  scene::Turf turf = turf_under(shared, terrain.ground(), settings, options);
  if (!frame.grass) turf.cover = 0;

  const Drawn drawn = frame.grass ? parts_->blades.draw(shared, terrain, settings, options) : Drawn();
  terrain.draw(shared, turf);
  parts_->sky.draw(shared);
  return drawn;
}

void set_light(const gl::Program& program, const Settings& settings, const Frame& frame) {
  scene_frame(settings, frame).set_uniforms(program);
}

}  // namespace zoetrope::grass
