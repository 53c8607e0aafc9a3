#include "zoetrope/grass/meadow.hpp"

#include <optional>

#include "zoetrope/grass/draw/classic_blades.hpp"
#include "zoetrope/grass/draw/ground.hpp"
#include "zoetrope/grass/draw/sky.hpp"
#include "zoetrope/grass/draw/tuned_blades.hpp"
#include "zoetrope/scene/clouds.hpp"

namespace zoetrope::grass {

struct Meadow::Parts {
  explicit Parts(gl::Device& gpu) : device(gpu), field(gpu), ground(gpu), sky(gpu) {}

  gl::Device& device;
  FieldResources field;
  Ground ground;
  Sky sky;
  std::optional<ClassicBlades> classic;
  std::optional<TunedBlades> tuned;
};

Meadow::Meadow(gl::Device& device) : parts_(std::make_unique<Parts>(device)) {}
Meadow::~Meadow() = default;

Drawn Meadow::draw(const Settings& settings, const Land& land, const Frame& frame) {
  Parts& parts = *parts_;
  const Field field = parts.field.prepare(settings, land, frame);

  // Near things first: what they hide is never shaded.
  Drawn drawn;
  if (frame.grass && frame.method == Method::classic) {
    parts.tuned.reset();
    if (!parts.classic) parts.classic.emplace(parts.device);
    drawn = parts.classic->draw(field);
  } else if (frame.grass) {
    parts.classic.reset();
    if (!parts.tuned) parts.tuned.emplace(parts.device);
    drawn = parts.tuned->draw(field);
  }
  parts.ground.draw(field);
  parts.sky.draw(field);
  return drawn;
}

void set_light(const gl::Program& program, const Settings& settings, const Frame& frame) {
  constexpr double cloud_speed_m_s = 4;
  scene::set_scene(program, frame.view, settings.lighting());
  const glm::dvec2 travel_s = frame.wind_shift.cloud_travel_s(settings.wind_heading_deg, frame.time_s);
  scene::set_clouds(program, {.cover = settings.cloud_cover}, frame.scroll_m - cloud_speed_m_s * travel_s, 0);
}

}  // namespace zoetrope::grass
