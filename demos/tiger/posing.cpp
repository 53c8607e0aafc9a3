#include "posing.hpp"

#include <cmath>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/rig/faces.hpp"
#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig::demo {
namespace {

using app::ui::Handle;

constexpr float click_pt = 3;  ///< A pointer that moves less than this has clicked, not dragged.

bool has_gizmo(const Studio& studio, const Sight& sight) {
  return studio.cursor().part != none && studio.holding() && sight.world.size() == studio.rig().parts.size();
}

std::array<int, 5> subject_of(const Studio& studio) {
  return {studio.cursor().clip, studio.cursor().key, studio.cursor().part, count(studio.rig().parts),
          int{studio.building()}};
}

bool has_rings(const Studio& studio) { return studio.tools.kind == Tools::Kind::turn; }

app::ui::Gimbal gimbal_of(const Studio& studio, const Sight& sight) {
  const int part = studio.cursor().part;
  return {sight.view, sight.pixel_ratio, sight.world[part][3],
          gimbal_axes(studio.rig(), studio.player.posture().pose, sight.world, part), edited_angles(studio)};
}

/// The selected part's handles for the tool. Knobs are in the order of Face.
class PartHandles {
 public:
  PartHandles(const Studio& studio, const Sight& sight) : sight_(sight) {
    const glm::mat4& own = sight.world[studio.cursor().part];
    const anim::Box box = bounds(studio.rig().parts[studio.cursor().part]);
    const bool sizes = studio.tools.kind == Tools::Kind::size && !box.empty();
    for (int axis = 0; axis < 3; ++axis) {
      if (studio.tools.kind == Tools::Kind::move) {
        all_[count_++] = {std::array{"x", "y", "z"}[axis], own[3], glm::mat3(1)[axis], axis,
                          Handle::Shape::arrow};
      } else if (sizes && !studio.building()) {
        all_[count_++] = {std::array{"x", "y", "z"}[axis], own[3], anim::unit_or_zero(own[axis]), axis,
                          Handle::Shape::stick};
      }
    }
    for (int face = 0; face < 6 && sizes && studio.building(); ++face) {
      const glm::vec3 out = axes_of(Face(face)).out;
      all_[count_++] = {std::array{"left", "right", "top", "bottom", "front", "back"}[face],
                        own * glm::vec4(box.centre() + out * box.size() / 2.0F, 1), glm::mat3(own) * out,
                        face / 2, Handle::Shape::knob};
    }
  }

  app::ui::HandleSet set() const { return {sight_.view, sight_.pixel_ratio, std::span(all_).first(count_)}; }

 private:
  const Sight& sight_;
  std::array<Handle, 6> all_;
  std::size_t count_ = 0;
};

/// A limb is held by its centre line, so that dragging swings it and does not twist it.
glm::vec3 point_to_hold(const Part& part, glm::vec3 point) {
  const anim::Box box = bounds(part);
  const glm::vec3 size = box.size();
  const glm::vec3 along = anim::unit_or_zero(box.centre());
  const bool limb = glm::length(along * size) > 0.97F * std::max({size.x, size.y, size.z});
  return limb ? along * std::max(glm::dot(point, along), glm::length(box.centre())) : point;
}

/// The angles that bring the held point nearest to the pixel.
glm::vec3 angles_toward(const Studio& studio, const Sight& sight, const Hit& held, glm::vec2 pixel) {
  constexpr int refinements = 8;
  Posture posture = studio.player.posture();
  std::vector<glm::mat4> world = sight.world;
  glm::vec3 angles_deg = edited_angles(studio);
  for (int i = 0; i < refinements; ++i) {
    compose(studio.rig(), posture, world);
    const glm::vec3 turn_deg = turn_toward(studio.rig(), posture.pose, world, held, sight.view, pixel);
    if (!std::isfinite(turn_deg.x + turn_deg.y + turn_deg.z)) break;
    posture.pose.rotations_deg[held.part] += turn_deg;
    angles_deg += turn_deg;
  }
  return angles_deg;
}

/// From `start` to under the pixel, square to the line of sight.
glm::vec3 way_to(const scene::View& view, glm::vec3 start, glm::vec2 pixel) {
  const scene::Ray ray = view.ray_through(pixel);
  const float depth = glm::dot(start - ray.origin, view.forward()) / glm::dot(ray.direction, view.forward());
  return ray.origin + ray.direction * depth - start;
}

}  // namespace

bool Posing::press(glm::vec2 pixel, Studio& studio, const Sight& sight, bool gizmos) {
  travel_px_ = 0;
  rings_ = {};
  handles_ = {};
  held_ = {};
  if (gizmos && has_rings(studio)) rings_.press(gimbal_of(studio, sight), pixel);
  if (gizmos) {
    const PartHandles own(studio, sight);
    if (handles_.press(own.set(), pixel)) handle_ = own.set().handles[handles_.index()];
  }
  if (!rings_.held() && !handles_.held()) {
    held_ = pick(studio.rig(), sight.world, sight.view.ray_through(pixel));
    if (held_.part == none) return false;
    studio.select_part(held_.part);
    studio.tools.face = held_.face;
    if (!studio.building()) studio.player.hold();
    held_.point = point_to_hold(studio.rig().parts[held_.part], held_.point);
    held_at_ = sight.world[held_.part] * glm::vec4(held_.point, 1);
    goal_px_ = sight.view.pixel_of(held_at_);
  }
  grip_.emplace(studio, sight);
  gripped_ = subject_of(studio);
  return true;
}

void Posing::hover(glm::vec2 pixel, const Studio& studio, const Sight& sight, bool gizmos) {
  rings_ = {};
  handles_ = {};
  const bool on_gizmo =
      gizmos && (has_rings(studio) ? rings_.hover(gimbal_of(studio, sight), pixel)
                                   : handles_.hover(PartHandles(studio, sight).set(), pixel));
  hovered_part_ = on_gizmo ? none : pick(studio.rig(), sight.world, sight.view.ray_through(pixel)).part;
}

void Posing::drag(const app::Event& event, Studio& studio, const Sight& sight) {
  if (rings_.held()) {
    glm::vec3 angles_deg = edited_angles(studio);
    angles_deg[rings_.axis()] = rings_.drag(gimbal_of(studio, sight), event);
    return grip_->turn(studio, angles_deg);
  }
  if (handles_.held()) {
    const float distance = handles_.drag(event);
    switch (handle_.shape) {
      case Handle::Shape::arrow: return grip_->move(studio, handle_.along * distance);
      case Handle::Shape::stick: return grip_->stretch(studio, handle_.axis, distance);
      case Handle::Shape::knob: return grip_->push(studio, Face(handles_.index()), distance);
    }
  }
  if (travel_px_ < click_pt * sight.pixel_ratio) return;
  if (!studio.building() && !grip_->is_paw() && studio.tools.kind != Tools::Kind::move)
    return grip_->turn(studio, angles_toward(studio, sight, held_, goal_px_));
  const glm::vec3 way = way_to(sight.view, held_at_, goal_px_);
  grip_->move(studio, studio.building() && grip_->is_centred() ? glm::vec3(0, way.y, way.z) : way);
}

void Posing::let_go() {
  rings_.release();
  handles_.release();
  held_ = {};
  grip_.reset();
}

bool Posing::on_event(const app::Event& event, Studio& studio, const Sight& sight, bool gizmos) {
  using Kind = app::Event::Kind;
  // A key or an undo may have taken away what the drag began on.
  if (!has_gizmo(studio, sight) || gripped_ != subject_of(studio)) let_go();
  if (sight.world.size() != studio.rig().parts.size()) return false;
  gizmos = gizmos && has_gizmo(studio, sight);
  if (event.kind == Kind::press) return press(event.position, studio, sight, gizmos);
  if (event.kind == Kind::hover) {
    hover(event.position, studio, sight, gizmos);
  } else if (event.kind == Kind::drag) {
    travel_px_ += glm::length(event.delta);
    goal_px_ += event.delta;
    hovered_part_ = none;
    if (dragging()) drag(event, studio, sight);
    return dragging();
  } else if (event.kind == Kind::release) {
    tapped_beside_ = !dragging() && travel_px_ < click_pt * sight.pixel_ratio && !event.cancelled;
    if (tapped_beside_) studio.select_part(none);
    if (dragging() && event.cancelled) studio.cancel_drag();
    let_go();
  }
  return false;
}

void Posing::draw(const Studio& studio, const Sight& sight) const {
  if (!has_gizmo(studio, sight)) return;
  if (held_.part == none) handles_.draw(PartHandles(studio, sight).set());
  rings_.draw(gimbal_of(studio, sight), held_.part == none && has_rings(studio));
}

void describe_handles(const Studio& studio, const Sight& sight, io::Json& state) {
  if (!has_gizmo(studio, sight)) return;
  const PartHandles own(studio, sight);
  for (const Handle& handle : own.set().handles) {
    const glm::vec2 tip = own.set().tip_px(handle) / sight.pixel_ratio;
    state["handles"][handle.name] = {tip.x, tip.y};
  }
}

}  // namespace zoetrope::rig::demo
