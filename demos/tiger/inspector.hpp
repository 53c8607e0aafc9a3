// The editor's controls for the parts and for the clip.
#pragma once

#include <utility>

#include "studio.hpp"

namespace zoetrope::rig::demo {

class Inspector {
 public:
  /// The tree, and the selected part's angles, box and colour. `unit` is about a metre in the rig's units.
  void parts(Studio& studio, float unit, float tree_height);

  /// The clip's name, timing and layers.
  void clip(Studio& studio, float unit);

  /// The row under the pointer, which the view lights up.
  int take_hovered_part() { return std::exchange(hovered_part_, none); }

 private:
  void tree(Studio& studio, float height);
  void angles(Studio& studio, int part);
  void shape(Studio& studio, int part, float unit);
  void name(Studio& studio);

  int shown_part_ = none;
  int hovered_part_ = none;
  bool both_sides_ = true;
  std::array<float, 3> slider_ranges_deg_{180, 180, 180};
  std::array<char, 128> name_{};
  int naming_clip_ = none;
};

}  // namespace zoetrope::rig::demo
