// The editor's controls for the clip, its gait and its layers, and for the states.
#pragma once

#include "editor/gait.hpp"
#include "rows.hpp"
#include "studio.hpp"

namespace zoetrope::rig::demo {

class ClipInspector {
 public:
  /// `unit` is about a metre in the rig's units.
  void draw(app::Shell& shell, Studio& studio, float unit);

 private:
  void clip(Studio& studio, float unit);
  void gait(app::Shell& shell, Studio& studio);
  void waves(Studio& studio);
  void states(Studio& studio);

  NameBox clip_name_;
  NameBox state_name_;
  int wave_ = 0;
  int state_ = 0;

  Gait gait_;  ///< That of the clip, or of the last clip that had one.
};

}  // namespace zoetrope::rig::demo
