// The editor's timeline: a ruler to scrub, keys to pick and drag, and buttons that act on them.
#pragma once

#include "studio.hpp"

namespace zoetrope::rig::demo {

class KeyStrip {
 public:
  /// Fills the current window.
  void draw(Studio& studio, app::Clock& clock, bool& onion_skin);

 private:
  struct Scale;

  void operate(Studio& studio, app::Clock& clock, const Scale& scale);
  static void draw_ruler(const Clip& clip, const Scale& scale);
  void draw_keys(const Studio& studio, const Scale& scale) const;

  enum class Drag { playhead, key, copy };
  Drag drag_ = Drag::playhead;
  int hovered_key_ = none;
};

}  // namespace zoetrope::rig::demo
