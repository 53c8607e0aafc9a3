// The editor's controls for the parts: the tools, the tree, and the selected part's pose or shape.
#pragma once

#include <utility>

#include "rows.hpp"
#include "studio.hpp"

namespace zoetrope::rig::demo {

class PartInspector {
 public:
  /// `unit` is about a metre in the rig's units.
  void draw(app::Shell& shell, Studio& studio, float unit, float tree_height);

  /// The row under the pointer, which the view lights up.
  int take_hovered_part() { return std::exchange(hovered_part_, none); }

 private:
  void tree(Studio& studio, float height);
  bool angles(glm::vec3& angles_deg);
  void pose(Studio& studio, int part, float unit);

  // In build_inspector.cpp.
  void build(app::Shell& shell, Studio& studio, float unit);
  void identity(Studio& studio, int part);
  void creature(Studio& studio);

  int shown_part_ = none;
  int hovered_part_ = none;
  std::array<float, 3> slider_ranges_deg_{180, 180, 180};
  NameBox part_name_;
  NameBox creature_name_;
};

}  // namespace zoetrope::rig::demo
