#include "stage.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/app/loop/workload.hpp"

namespace zoetrope::crowd {
namespace {

/// Shadows' edges jump whenever their reach changes, so it changes in steps.
float stepped(float length_m) { return std::exp2(std::ceil(2 * std::log2(length_m)) / 2); }

}  // namespace

Stage::Stage(gl::Device& device, const anim::Model* scenery)
    : device_(device),
      terrain_(device),
      sky_(device),
      shadows_(device, {.cascades = scenery != nullptr ? 1 : 3}),
      blades_(device) {
  if (scenery != nullptr) scenery_.emplace(device, *scenery);
}

float Stage::range_m(const scene::Orbit& orbit, const anim::Box& bounds) {
  return std::max(660.0F, 3 * orbit.distance + 2 * bounds.diagonal());
}

void Stage::draw_solids(const scene::Frame& frame, const Subject& subject) {
  const vat::Character in_place;
  if (scenery_) scenery_->draw(frame, {&in_place, 1});
  subject.draw_characters(frame);
}

/// False where a character's shadow would be too few texels to show.
bool Stage::draw_shadows(const scene::Frame& frame, const Subject& subject, const scene::Turf& turf) {
  constexpr float farthest_m = 330;
  const float distance_m = subject.orbit.distance;
  const float whole_m = subject.bounds.diagonal() / 2 + 4;
  const auto draw_casters = [&](const scene::Frame& pass) {
    draw_solids(pass, subject);
    if (subject.landscape.grass) terrain_.draw(pass, turf);
  };
  if (distance_m > farthest_m) return false;
  if (scenery_ || frame.view.orthographic() || whole_m < 2 * distance_m) {
    const bool whole = scenery_ || whole_m < 2 * distance_m;
    shadows_.draw(frame, whole ? subject.bounds.centre() : subject.orbit.target,
                  stepped(whole ? whole_m : 2 * distance_m), draw_casters);
  } else {
    shadows_.to_m = stepped(std::clamp(2 * whole_m + distance_m, 32.0F, std::max(180.0F, 4 * distance_m)));
    shadows_.draw(frame, draw_casters);
  }
  return true;
}

/// The trail is laid anew for each frame, so that the same time always gives the same picture.
void Stage::part_grass(const scene::Frame& frame, const Subject& subject) {
  constexpr float reach_m = 28;
  constexpr float wake_step_s = 0.17F;
  constexpr int wake_marks = 5;
  trail_.clear();
  const auto is_near = [&](const vat::Character& one, float margin_m) {
    return glm::distance(one.from, subject.orbit.target) < reach_m + margin_m;
  };
  for (std::size_t first = 0; first < subject.characters.size(); first += vat::cell_size) {
    if (!is_near(subject.characters[first], 25)) continue;
    for (const vat::Character& one :
         subject.characters.subspan(first, std::min(vat::cell_size, subject.characters.size() - first))) {
      if (!is_near(one, 0)) continue;
      const glm::vec3 here = one.world_from_model(frame.time_s)[3];
      const float strength = 0.85F * (1 - glm::smoothstep(0.5F * reach_m, reach_m,
                                                          glm::distance(one.from, subject.orbit.target)));
      const glm::vec3 velocity = one.move_s > 0 ? (one.to - one.from) / one.move_s : glm::vec3(0);
      for (int mark = 0; mark < (glm::length(velocity) > 2 ? wake_marks : 1); ++mark) {
        const glm::vec3 at = here - velocity * (wake_step_s * static_cast<float>(mark));
        trail_.push({{at.x, at.z},
                     subject.character_radius_m,
                     strength * (1 - static_cast<float>(mark) / wake_marks)},
                    frame.time_s);
      }
    }
  }
}

void Stage::draw(scene::Frame frame, const Subject& subject) {
  const Landscape& landscape = subject.landscape;
  terrain_.set_ground(landscape.site.ground);
  terrain_.range_m = range_m(subject.orbit, subject.bounds);
  frame.environment.lighting.haze_distance *= std::max(subject.orbit.distance / 100, 1.0F);

  std::optional<grass::Plants> grass = landscape.grass;
  if (grass) grass->blades = app::thinned(grass->blades, subject.load);
  const scene::Turf turf = grass ? grass::turf_under(frame, terrain_.ground(), *grass) : landscape.turf;
  // Before the main pass, which a tile-based GPU would otherwise have to store and load again.
  if (draw_shadows(frame, subject, turf)) frame.shadows = &shadows_;

  const gl::Pass pass(device_, {.clear_color = glm::vec4(0, 0, 0, 1), .clear_depth = true});
  draw_solids(frame, subject);
  if (grass) {
    part_grass(frame, subject);
    blades_.draw(frame, terrain_, *grass, {.seed = subject.seed, .trail = &trail_});
  }
  terrain_.draw(frame, turf);
  sky_.draw(frame);
}

}  // namespace zoetrope::crowd
