#include "zoetrope/app/ui/handles.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "zoetrope/app/ui/gizmo.hpp"

namespace zoetrope::app::ui {
namespace {

constexpr float arrow_pt = 72;

float units_per_point(const HandleSet& set, const Handle& handle) {
  return set.pixel_ratio / set.view.pixels_per_unit(glm::distance(handle.at, set.view.eye));
}

/// The pixels that it moves for one unit along its line. Zero where it is behind the eye, or points so nearly
/// at it that it could not be steered.
glm::vec2 motion_px(const HandleSet& set, const Handle& handle) {
  const scene::View& view = set.view;
  const bool is_end_on = std::abs(glm::dot(handle.along, view.direction_to(handle.at))) > 0.985F;
  if (is_end_on || (view.clip_from_world * glm::vec4(handle.at, 1)).w <= 0) return {};
  const float step = 10 * units_per_point(set, handle);
  return (view.pixel_of(handle.at + handle.along * step) - view.pixel_of(handle.at)) / step;
}

}  // namespace

glm::vec2 HandleSet::tip_px(const Handle& handle) const {
  const float length = handle.shape == Handle::Shape::knob ? 0 : arrow_pt * units_per_point(*this, handle);
  return view.pixel_of(handle.at + handle.along * length);
}

bool Handles::hover(const HandleSet& set, glm::vec2 pixel) {
  constexpr float reach_pt = 13;
  index_ = -1;
  float nearest_px = reach_pt * set.pixel_ratio;
  for (int index = 0; index < static_cast<int>(set.handles.size()); ++index) {
    const Handle& handle = set.handles[index];
    if (motion_px(set, handle) == glm::vec2(0)) continue;
    // The outer part of the shaft counts too. The inner part leaves room to take hold of what is behind it.
    const glm::vec2 tip = set.tip_px(handle);
    const glm::vec2 shaft = (set.view.pixel_of(handle.at) - tip) * 0.6F;
    const float along =
        std::clamp(glm::dot(pixel - tip, shaft) / std::max(glm::dot(shaft, shaft), 1.0F), 0.0F, 1.0F);
    const float away_px = glm::distance(tip + shaft * along, pixel);
    if (away_px >= nearest_px) continue;
    nearest_px = away_px;
    index_ = index;
  }
  return index_ >= 0;
}

bool Handles::press(const HandleSet& set, glm::vec2 pixel) {
  held_ = hover(set, pixel);
  distance_ = 0;
  if (held_) pixels_per_unit_ = motion_px(set, set.handles[index_]);
  return held_;
}

float Handles::drag(const Event& event) {
  return distance_ += glm::dot(event.delta, pixels_per_unit_) / glm::dot(pixels_per_unit_, pixels_per_unit_);
}

void Handles::draw(const HandleSet& set) const {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto point = [](glm::vec2 pt) { return ImVec2(pt.x, pt.y); };
  for (int index = 0; index < static_cast<int>(set.handles.size()); ++index) {
    const Handle& handle = set.handles[index];
    const glm::vec2 motion = motion_px(set, handle);
    if (motion == glm::vec2(0) || (held_ && index != index_)) continue;
    const glm::vec2 start = set.view.pixel_of(handle.at) / set.pixel_ratio;
    const glm::vec2 tip = set.tip_px(handle) / set.pixel_ratio;
    const glm::vec2 way = glm::normalize(motion);
    const glm::vec2 across(way.y, -way.x);
    const bool faces_away =
        handle.shape == Handle::Shape::knob && glm::dot(handle.along, set.view.direction_to(handle.at)) > 0;
    for (const float outline : {1.5F, 0.0F}) {
      const ImU32 tint = outline > 0 ? gizmo_outline : axis_colors[handle.axis];
      const float size = (index == index_ ? 8.0F : faces_away ? 4.0F : 6.0F) + outline;
      if (handle.shape != Handle::Shape::knob)
        list.AddLine(point(start), point(tip), tint, size / 2 + outline);
      if (handle.shape == Handle::Shape::arrow) {
        list.AddTriangleFilled(point(tip + way * (1.6F * size)), point(tip - way * size - across * size),
                               point(tip - way * size + across * size), tint);
      } else {
        list.AddRectFilled(point(tip - size), point(tip + size), tint, 2.5F);
      }
    }
  }
}

}  // namespace zoetrope::app::ui
