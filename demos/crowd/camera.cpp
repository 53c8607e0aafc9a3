#include "camera.hpp"

#include <cmath>
#include <tuple>
#include <utility>

#include "stage.hpp"

namespace zoetrope::crowd {

namespace {

scene::Orbit overview(const Cast& cast, const app::Frame& frame) {
  anim::Box box = cast.director->bounds();
  const glm::vec2 free = glm::max(frame.free_max - frame.free_min + glm::vec2(0, frame.sheet_px), 1.0F);
  if (cast.lineup.flies()) {
    const float spread = box.max.y / 10;
    return {.target = {0, 4.4F * spread, 0},
            .distance = 17.5F * spread * std::max(1.0F, 0.8F * free.y / free.x),
            .pitch_rad = -0.04F};
  }

  if (cast.lineup.pair) box.min.x -= cast.spacing;
  scene::Orbit orbit{.yaw_rad = cast.lineup.count > 1 ? 0.15F : 0.35F,
                     .pitch_rad = cast.lineup.count > 4 ? 0.6F : 0.28F};
  orbit.frame(box.min, box.max, free.x / free.y);
  orbit.distance *= 1.03F * static_cast<float>(frame.size.y) / free.y;

  // Framing a wide crowd aims below the ground, and coming closer would end there. The same picture has a
  // target among the characters.
  if (cast.lineup.backdrop && orbit.target.y < box.min.y) {
    const glm::vec3 eye = orbit.eye();
    const float share = (eye.y - box.centre().y) / (eye.y - orbit.target.y);
    orbit.target = glm::mix(eye, orbit.target, share);
    orbit.distance *= share;
  }
  return orbit;
}

}  // namespace

scene::Orbit close_up(const Cast& cast, const app::Frame& frame) {
  if (cast.ringside) return *cast.ringside;
  if (const glm::vec2 free = glm::max(frame.free_max - frame.free_min, 1.0F); cast.lineup.besieges())
    return Castle::viewpoint(free.x / free.y);
  if (cast.lineup.flies() || !cast.lineup.backdrop || cast.lineup.count <= 4 || cast.bake().is_simulation)
    return overview(cast, frame);
  const anim::Box box = cast.director->bounds();
  const float stature = std::max(box.size().y, 0.25F * cast.spacing);
  const float aisle_x = std::remainder(box.max.x, cast.spacing);
  const float ahead = std::max(1.25F * stature, 0.6F * cast.spacing);
  const float behind_front = std::min(2 * cast.spacing, box.max.z);
  scene::Orbit orbit{.distance = behind_front + ahead, .yaw_rad = 0.3F, .pitch_rad = 0.13F};
  orbit.target = glm::vec3(aisle_x + 0.1F * cast.spacing, 0, box.max.z + ahead) - orbit.eye();
  orbit.target.y = box.min.y + 0.6F * stature;
  return orbit;
}

scene::Orbit placed_orbit(const Cast& cast, scene::Orbit orbit) {
  const Site& site = cast.landscape.site;
  orbit.target = site.place(orbit.target);
  orbit.distance *= site.unit_m;
  if (!cast.lineup.backdrop) return orbit;
  const glm::vec3 eye = orbit.eye();
  const float clearance_m = cast.landscape.grass ? 0.1F + 1.3F * cast.landscape.grass->height_m : 0.1F;
  orbit.target.y += std::max(site.ground.height_at({eye.x, eye.z}) + clearance_m - eye.y, 0.0F);
  return orbit;
}

scene::View view_of(const Cast& cast, const app::Frame& frame, const scene::Orbit& unplaced) {
  const scene::Orbit orbit = placed_orbit(cast, unplaced);
  const anim::Box box = cast.placed_bounds();
  const float farthest =
      cast.lineup.backdrop ? 1.35F * Stage::range_m(orbit, box)
                           : orbit.distance + glm::length(orbit.target) + box.diagonal() + 40 * cast.spacing;
  // A wider lens keeps the picture in what a phone's sheet leaves of the screen.
  app::OrbitControls widened{orbit};
  const float shown = 1 - static_cast<float>(frame.sheet_px) / static_cast<float>(frame.size.y + 1);
  widened.orbit.fov_y_rad = 2 * std::atan(std::tan(orbit.fov_y_rad / 2) / shown);
  return widened.view(frame, orbit.distance / 40, farthest);
}

void Camera::frame_cast(const Cast& cast, const app::Frame& frame, Reframe how) {
  const auto place = [](const scene::Orbit& orbit) {
    return std::tie(orbit.target, orbit.distance, orbit.yaw_rad, orbit.pitch_rad);
  };
  const scene::Orbit before = controls.orbit;
  const bool stays = how == Reframe::unless_moved && place(before) != place(framed_);
  const scene::Orbit whole = overview(cast, frame);
  const scene::Orbit was = std::exchange(framed_, wants_overview ? whole : close_up(cast, frame));
  if (!stays) {
    controls.orbit = framed_;
  } else if (!cast.lineup.flies()) {
    // The crowd's edge has moved, and the camera goes with it.
    const float turn_rad = framed_.yaw_rad - was.yaw_rad;
    controls.orbit.target =
        framed_.target + glm::angleAxis(turn_rad, glm::vec3(0, 1, 0)) * (before.target - was.target);
    controls.orbit.yaw_rad += turn_rad;
    controls.orbit.distance *= framed_.distance / was.distance;
  }
  if (how == Reframe::as_asked) {
    if (controls.asked_orbit) controls.orbit = whole;
    controls.heed_options();
  }
  controls.orbit.orthographic = before.orthographic;

  controls.nearest = 0.3F * cast.spacing;
  controls.farthest = 4 * whole.distance + 20 * cast.spacing;
  controls.lowest_pitch_rad = cast.lineup.flies() || cast.lineup.besieges() ? -0.2F : 0.02F;
}

void Camera::update(const app::Shell& shell, const Cast& cast, const app::Frame& frame) {
  if (reframe_ != Reframe::no) frame_cast(cast, frame, std::exchange(reframe_, Reframe::no));
  controls.update(shell, frame);
}

}  // namespace zoetrope::crowd
