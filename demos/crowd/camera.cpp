// Where the crowd demo puts its camera.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "demo.hpp"

namespace zoetrope::crowd {

scene::Orbit CrowdDemo::overview(const app::Frame& frame) const {
  anim::Box box = director_->bounds();
  const glm::vec2 free = glm::max(frame.free_max - frame.free_min + glm::vec2(0, frame.sheet_px), 1.0F);
  if (flying()) {
    const float spread = box.max.y / 10;
    return {.target = {0, 4.4F * spread, 0},
            .distance = 17.5F * spread * std::max(1.0F, 0.8F * free.y / free.x),
            .pitch_rad = -0.04F};
  }

  if (lined_up_.pair) box.min.x -= spacing_;
  scene::Orbit orbit{.yaw_rad = lined_up_.count > 1 ? 0.15F : 0.35F,
                     .pitch_rad = lined_up_.count > 4 ? 0.6F : 0.28F};
  orbit.frame(box.min, box.max, free.x / free.y);
  orbit.distance *= 1.03F * static_cast<float>(frame.size.y) / free.y;

  // Framing a wide crowd aims below the ground, and coming closer would end there. The same picture has a
  // target among the characters.
  if (lined_up_.backdrop && orbit.target.y < box.min.y) {
    const glm::vec3 eye = orbit.eye();
    const float share = (eye.y - box.centre().y) / (eye.y - orbit.target.y);
    orbit.target = glm::mix(eye, orbit.target, share);
    orbit.distance *= share;
  }
  return orbit;
}

/// A camera in front of a gap in the first row, a little above the characters' heads.
scene::Orbit CrowdDemo::close_up(const app::Frame& frame) const {
  if (ringside_) return *ringside_;
  if (flying() || !lined_up_.backdrop || lined_up_.count <= 4) return overview(frame);
  const anim::Box box = director_->bounds();
  const float stature = std::max(box.size().y, 0.25F * spacing_);
  const float aisle_x = std::remainder(box.max.x, spacing_);
  const float ahead = std::max(1.25F * stature, 0.6F * spacing_);
  const float behind_front = std::min(2 * spacing_, box.max.z);
  scene::Orbit orbit{.distance = behind_front + ahead, .yaw_rad = 0.3F, .pitch_rad = 0.13F};
  orbit.target = glm::vec3(aisle_x + 0.1F * spacing_, 0, box.max.z + ahead) - orbit.eye();
  orbit.target.y = box.min.y + 0.6F * stature;
  return orbit;
}

scene::Orbit CrowdDemo::placed_orbit(scene::Orbit orbit) const {
  const Site& site = landscape_.site;
  orbit.target = site.place(orbit.target);
  orbit.distance *= site.unit_m;
  if (!lined_up_.backdrop) return orbit;
  const glm::vec3 eye = orbit.eye();
  const float clearance_m = landscape_.grass ? 0.1F + 1.3F * landscape_.grass->height_m : 0.1F;
  orbit.target.y += std::max(site.ground.height_at({eye.x, eye.z}) + clearance_m - eye.y, 0.0F);
  return orbit;
}

anim::Box CrowdDemo::placed_bounds() const {
  const anim::Box box = director_->bounds();
  const glm::vec3 centre = landscape_.site.place(box.centre());
  const glm::vec3 half = box.size() * (landscape_.site.unit_m / 2);
  return {centre - half, centre + half};
}

scene::View CrowdDemo::view(const app::Frame& frame, const scene::Orbit& unplaced) const {
  const scene::Orbit orbit = placed_orbit(unplaced);
  const anim::Box box = placed_bounds();
  const float farthest = lined_up_.backdrop
                             ? 1.35F * Stage::range_m(orbit, box)
                             : orbit.distance + glm::length(orbit.target) + box.diagonal() + 40 * spacing_;
  // A wider lens keeps the picture in what a phone's sheet leaves of the screen.
  app::OrbitControls widened{orbit};
  const float shown = 1 - static_cast<float>(frame.sheet_px) / static_cast<float>(frame.size.y + 1);
  widened.orbit.fov_y_rad = 2 * std::atan(std::tan(orbit.fov_y_rad / 2) / shown);
  return widened.view(frame, orbit.distance / 40, farthest);
}

void CrowdDemo::frame_camera(const app::Frame& frame) {
  const Reframe how = std::exchange(reframe_, Reframe::no);
  if (how == Reframe::no) return;
  const auto place = [](const scene::Orbit& orbit) {
    return std::tie(orbit.target, orbit.distance, orbit.yaw_rad, orbit.pitch_rad);
  };
  const scene::Orbit before = camera_.orbit;
  const bool stays = how == Reframe::unless_moved && place(before) != place(framed_);
  const scene::Orbit whole = overview(frame);
  framed_ = wants_overview_ ? whole : close_up(frame);
  if (!stays) camera_.orbit = framed_;
  if (how == Reframe::as_asked && shell_.options().given("--orbit"))
    camera_.orbit = {whole.target, before.distance, before.yaw_rad, before.pitch_rad};
  if (how == Reframe::as_asked && shell_.options().given("--target")) camera_.orbit.target = before.target;
  camera_.orbit.orthographic = before.orthographic;

  camera_.nearest = 0.3F * spacing_;
  camera_.farthest = 4 * whole.distance + 20 * spacing_;
  camera_.lowest_pitch_rad = flying() ? -0.2F : 0.02F;
}

}  // namespace zoetrope::crowd
