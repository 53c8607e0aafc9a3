#include "stage.hpp"

#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig::demo {
namespace {

constexpr float recovery_s = 2;

/// Grass short enough to show the legs, and the sun on the creature's face.
grass::Settings meadow_settings() {
  return {{.blades = 420'000,
           .height_m = 0.3F,
           .width_m = 0.02F,
           .clumping = 0.5F,
           .flowers = 0.45F,
           .plumes = 0,
           .lush = {0.06F, 0.2F, 0.028F},
           .dry = {0.22F, 0.33F, 0.045F}},
          {.wind = 0.35F,
           .cloud_cover = 0.36F,
           .sun_heading_deg = 186,
           .sun_elevation_deg = 38,
           .haze_m = 600,
           .sun = {1.35F, 1.22F, 0.98F},
           .ambient = {0.32F, 0.42F, 0.54F},
           .zenith = {0.05F, 0.22F, 0.66F},
           .horizon = {0.6F, 0.75F, 0.9F}}};
}

}  // namespace

Stage::Stage(app::Shell& shell) : shell_(shell), meadow_(meadow_settings()) {
  trail_.recovery_s = recovery_s;
}

Creature& Stage::creature(const Rig& rig) {
  if (!gpu_) gpu_.emplace(shell_.device());
  std::optional<Creature>& creature = gpu_->creature;
  if (creature && rig.parts == creature->rig().parts && rig.pictures == creature->rig().pictures)
    return *creature;
  creature ? creature->set_rig(rig) : void(creature.emplace(shell_.device(), rig));
  other_ = Posture(rig);
  other_world_.resize(rig.parts.size());
  return *creature;
}

void Stage::push_grass(const Subject& subject, std::span<const glm::mat4> world, glm::dvec2 origin_m,
                       double time_s) {
  const Rig& rig = subject.studio.rig();
  for (int index = 0; index < count(rig.parts); ++index) {
    // Paws part the grass, and so does the trunk when it lies in it.
    const Part& part = rig.parts[index];
    if (!part.paw && part.parent != none) continue;
    const anim::Box box = bounds(part);
    if (box.empty()) continue;
    const glm::vec4 centre = world[index] * glm::vec4(box.centre(), 1);
    const glm::vec3 size = box.size() * subject.scale;
    const float lift_m = subject.hills == nullptr ? subject.placement[3].y : 0;
    const float depth = 1 - (lift_m + centre.y * subject.scale - size.y / 2) / meadow_.height_m;
    if (depth <= 0) continue;
    const glm::vec3 place = subject.placement * centre;
    trail_.push({.position_m = origin_m + glm::dvec2(place.x, place.z),
                 .radius_m = 0.14F + 0.8F * std::max(size.x, size.z),
                 .strength = std::min(1.2F * depth, 0.95F)},
                time_s);
  }
}

void Stage::tread(const Subject& subject) {
  constexpr double step_s = 1.0 / 30;
  const Player& player = subject.studio.player;
  const double since_s = trodden_s_ ? subject.time_s - *trodden_s_ : -1;
  if (since_s < 0 || since_s > 0.25) {
    // After a leap in time, the clip is played up to now again, to leave the trail that it would have.
    trail_.clear();
    const Clip& clip = subject.studio.document.clip();
    for (int steps = static_cast<int>(recovery_s / step_s); steps > 0 && subject.hills == nullptr; --steps) {
      const double ago_s = steps * step_s;
      sample(subject.studio.rig(), clip, time_in(clip, player.playhead().time_s - ago_s), player.blending(),
             other_);
      compose(subject.studio.rig(), other_, other_world_);
      push_grass(subject, other_world_, subject.origin_m - glm::dvec2(0, clip.speed * ago_s * subject.scale),
                 subject.time_s - ago_s);
    }
  }
  push_grass(subject, subject.world, subject.origin_m, subject.time_s);
  trodden_s_ = subject.time_s;
}

void Stage::draw_onion_skin(const Subject& subject, const scene::Frame& frame) {
  const Stance stance{other_, subject.placement, frame.origin_m};
  const Clip& clip = subject.studio.document.clip();
  const int keys = count(clip.keys);
  const bool on_key = subject.studio.player.playhead().time_s == subject.studio.document.key().time_s;
  for (const bool next : {false, true}) {
    const int key = subject.studio.cursor().key + (next ? 1 : on_key ? -1 : 0);
    if (!clip.loops && (key < 0 || key >= keys)) continue;
    sample(subject.studio.rig(), clip, clip.keys[(key + keys) % keys].time_s, Blending::linear, other_);
    const glm::vec4 ghost = next ? glm::vec4(0.3F, 0.7F, 1, 0.45F) : glm::vec4(1, 0.35F, 0.6F, 0.45F);
    gpu_->creature->draw(frame, {.stance = &stance, .method = method(), .ghost = ghost});
  }
}

void Stage::draw(const Subject& subject) {
  const Rig& rig = subject.studio.rig();
  Creature& creature = this->creature(rig);
  tread(subject);
  const scene::Frame frame{.view = subject.view,
                           .environment = meadow_.environment(),
                           .time_s = subject.time_s,
                           .origin_m = subject.origin_m,
                           .shadows = &gpu_->shadows};
  const Stance stance{subject.posture, subject.placement, frame.origin_m};
  gpu_->terrain.set_ground(subject.hills != nullptr ? *subject.hills : level_);

  const anim::Box box = bounds(rig, subject.world);
  const glm::vec3 centre = subject.placement * glm::vec4(box.empty() ? glm::vec3(0) : box.centre(), 1);
  // The radius moves in steps, since each change of it makes the shadow's edge jump.
  const float radius = box.empty() ? 1 : std::ceil(0.6F * box.diagonal() * subject.scale + 0.1F);
  gpu_->shadows.draw(frame, centre, radius, [&](const scene::Frame& pass) {
    creature.draw(pass, {&stance, method()});
  });

  const gl::Pass pass(shell_.device(), {.clear_color = glm::vec4(0, 0, 0, 1), .clear_depth = true});
  // The meadow goes first, since a decal that stands clear of its box blends with what is behind it.
  grass::Plants thinned = meadow_;
  thinned.blades = app::thinned(meadow_.blades, subject.load);
  scene::Turf turf = grass::turf_under(frame, gpu_->terrain.ground(), thinned);
  if (subject.grass)
    gpu_->blades.draw(frame, gpu_->terrain, thinned, {.seed = shell_.seed(), .trail = &trail_});
  if (!subject.grass) turf.cover = 0;
  gpu_->terrain.draw(frame, turf);
  gpu_->sky.draw(frame);

  creature.draw(frame, {&stance, method(), subject.selected, subject.hovered});
  if (subject.onion_skin) draw_onion_skin(subject, frame);
}

}  // namespace zoetrope::rig::demo
