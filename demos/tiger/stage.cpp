#include "stage.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig::demo {
namespace {

constexpr float recovery_s = 2;

/// Level ground, grass short enough to show the legs, and the sun on the creature's face.
grass::Settings meadow_settings() {
  return {.blades = 420'000,
          .height_m = 0.3F,
          .width_m = 0.02F,
          .clumping = 0.5F,
          .flowers = 0.45F,
          .plumes = 0,
          .relief_m = 0,
          .wind = 0.35F,
          .cloud_cover = 0.36F,
          .sun_heading_deg = 186,
          .sun_elevation_deg = 38,
          .haze_m = 600,
          .sun = {1.35F, 1.22F, 0.98F},
          .ambient = {0.32F, 0.42F, 0.54F},
          .zenith = {0.05F, 0.22F, 0.66F},
          .horizon = {0.6F, 0.75F, 0.9F},
          .lush = {0.06F, 0.2F, 0.028F},
          .dry = {0.22F, 0.33F, 0.045F}};
}

}  // namespace

Stage::Stage(app::Shell& shell) : shell_(shell), meadow_(meadow_settings()) {
  trail_.recovery_s = recovery_s;
}

Renderer& Stage::renderer(const Rig& rig) {
  if (!gpu_) gpu_.emplace(shell_.device());
  const bool changed = rig.parts != skinned_parts_ || rig.pictures != skinned_pictures_;
  if (changed) {
    skin_ = build_skin(rig);
    skinned_parts_ = rig.parts;
    skinned_pictures_ = rig.pictures;
    other_ = Posture(rig);
    other_world_.resize(rig.parts.size());
  }
  const Method method = shell_.mode() == app::Mode::classic ? Method::classic : Method::tuned;
  std::optional<Renderer>& renderer = gpu_->renderer;
  if (!renderer || renderer->method() != method) return renderer.emplace(shell_.device(), method, skin_);
  if (changed) renderer->set_skin(skin_);
  return *renderer;
}

void Stage::push_grass(const Shot& shot, std::span<const glm::mat4> world, double distance, double time_s) {
  const Rig& rig = shot.studio.rig();
  for (int index = 0; index < count(rig.parts); ++index) {
    // Paws part the grass, and so does the trunk when it lies in it.
    const Part& part = rig.parts[index];
    if (!part.paw && part.parent != none) continue;
    const glm::vec3 center = glm::vec3(world[index] * glm::vec4(part.center, 1)) * shot.scale;
    const glm::vec3 size = part.size * shot.scale;
    const float depth = 1 - (center.y - size.y / 2) / meadow_.height_m;
    if (depth <= 0) continue;
    trail_.push({.position_m = {center.x, center.z + distance * shot.scale},
                 .radius_m = 0.14F + 0.8F * std::max(size.x, size.z),
                 .strength = std::min(1.2F * depth, 0.95F)},
                time_s);
  }
}

void Stage::tread(const Shot& shot) {
  constexpr double step_s = 1.0 / 30;
  const Player& player = shot.studio.player;
  const double since_s = trodden_s_ ? shot.time_s - *trodden_s_ : -1;
  if (since_s < 0 || since_s > 0.25) {
    // After a leap in time, the clip is played up to now again, to leave the trail that it would have.
    trail_.clear();
    const Clip& clip = shot.studio.document.clip();
    for (int steps = static_cast<int>(recovery_s / step_s); steps > 0; --steps) {
      const double ago_s = steps * step_s;
      sample(shot.studio.rig(), clip, time_in(clip, player.playhead().time_s - ago_s), player.blending(),
             other_);
      compose(shot.studio.rig(), other_, other_world_);
      push_grass(shot, other_world_, player.distance() - clip.speed * ago_s, shot.time_s - ago_s);
    }
  }
  push_grass(shot, shot.world, player.distance(), shot.time_s);
  trodden_s_ = shot.time_s;
}

void Stage::draw_onion_skin(const Shot& shot, Renderer& creature, const glm::mat4& placement) {
  const Clip& clip = shot.studio.document.clip();
  const int keys = count(clip.keys);
  const bool on_key = shot.studio.player.playhead().time_s == shot.studio.document.key().time_s;
  for (const bool next : {false, true}) {
    const int key = shot.studio.cursor().key + (next ? 1 : on_key ? -1 : 0);
    if (!clip.loops && (key < 0 || key >= keys)) continue;
    sample(shot.studio.rig(), clip, clip.keys[(key + keys) % keys].time_s, Blending::linear, other_);
    const glm::vec4 tint = next ? glm::vec4(0.3F, 0.7F, 1, 0.45F) : glm::vec4(1, 0.35F, 0.6F, 0.45F);
    creature.draw(shot.studio.rig(), other_, {.placement = placement, .ghost = tint});
  }
}

void Stage::draw(const Shot& shot) {
  const Rig& rig = shot.studio.rig();
  Renderer& creature = renderer(rig);
  tread(shot);
  const grass::Frame frame{.view = shot.view,
                           .scroll_m = {0, shot.studio.player.distance() * shot.scale},
                           .time_s = shot.time_s,
                           .seed = shell_.seed(),
                           .grass = shot.grass,
                           .trail = &trail_,
                           .shadow = &gpu_->shadow};
  const glm::mat4 placement = glm::scale(glm::mat4(1), glm::vec3(shot.scale));

  const anim::Box box = bounds(rig, shot.world);
  const glm::vec3 centre = box.empty() ? glm::vec3(0) : box.centre() * shot.scale;
  const float radius = box.empty() ? 1 : std::max(0.6F * box.diagonal() * shot.scale, 0.1F);
  gpu_->shadow.render(meadow_.lighting(), centre, radius, [&](const scene::View& from_sun) {
    scene::set_scene(creature.program(), from_sun, meadow_.lighting());
    creature.draw(rig, shot.posture, {.placement = placement});
  });

  const gl::Pass pass(shell_.device(), {.clear_color = glm::vec4(0, 0, 0, 1), .clear_depth = true});
  // The meadow goes first, since a decal that stands clear of its box blends with what is behind it.
  grass::Settings thinned = meadow_;
  thinned.blades = app::thinned(meadow_.blades, shot.load);
  gpu_->meadow.draw(thinned, land_, frame);
  grass::set_light(creature.program(), meadow_, frame);
  creature.draw(rig, shot.posture,
                {.placement = placement, .selected = shot.selected, .hovered = shot.hovered});
  if (shot.onion_skin) draw_onion_skin(shot, creature, placement);
}

}  // namespace zoetrope::rig::demo
