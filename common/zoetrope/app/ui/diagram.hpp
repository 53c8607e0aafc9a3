// Lines, dots and labels over the scene, for Demo::overlay. Places are in points.
#pragma once

#include <string_view>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/app/ui/theme.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::app::ui {

inline ImVec2 to_imgui(glm::vec2 point) { return {point.x, point.y}; }

float points_per_pixel(const scene::View& view);

/// Where a point of the scene shows.
glm::vec2 place_of(const scene::View& view, glm::vec3 point);

/// The part of the display that the panels leave free, less a margin.
struct Room {
  explicit Room(const Frame& frame);

  glm::vec2 min;
  glm::vec2 size;
};

/// These have a dark outline, so that they show on any scene.
void draw_line(glm::vec2 from, glm::vec2 to, ImU32 tint = color::accent, float thickness = 2.5F);
void draw_dot(glm::vec2 centre, ImU32 tint = color::text, float radius = 4);

/// `anchor` is the point of the label that lies at `place`, from (0, 0) at its top left to (1, 1).
void draw_label(glm::vec2 place, std::string_view words, glm::vec2 anchor = {0.5F, 0.5F},
                ImU32 tint = color::text);

}  // namespace zoetrope::app::ui
