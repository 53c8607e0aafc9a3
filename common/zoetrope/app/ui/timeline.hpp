// A clip's timeline: a ruler to scrub, and a lane of keys to pick, drag and copy.
#pragma once

#include <functional>

#include <imgui.h>

namespace zoetrope::app::ui {

class Timeline {
 public:
  struct Clip {
    float duration_s = 1;
    float playhead_s = 0;
    int keys = 0;
    std::function<float(int key)> time_of;  ///< Rising.
    int held_key = -1;
  };

  /// What the user asks for. `move` and `copy` are of the held key, and `add` leaves the new one held.
  struct Edit {
    enum class Kind { none, seek, hold, add, move, copy };
    Kind kind = Kind::none;
    float time_s = 0;
    int key = -1;  ///< To hold.
  };

  /// Takes the window's width. Carry the edit out, then call draw_keys with the clip as it has become.
  Edit operate(const Clip& clip);
  void draw_keys(const Clip& clip) const;

 private:
  enum class Drag { playhead, key, copy };

  float x_of(float time_s) const { return corner_.x + width_ * time_s / duration_s_; }
  ImVec2 place_of(float time_s) const;
  float time_at(float x) const;
  int key_at(const Clip& clip, float x) const;
  void draw_ruler() const;

  ImVec2 corner_;  ///< Of the ruler, at time 0.
  float width_ = 1;
  float duration_s_ = 1;
  Drag drag_ = Drag::playhead;
  int hovered_key_ = -1;
};

}  // namespace zoetrope::app::ui
