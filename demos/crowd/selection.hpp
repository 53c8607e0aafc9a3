// Clicking a character to select it, and the ground to send it there.
#pragma once

#include "cast.hpp"

namespace zoetrope::crowd {

class Selection {
 public:
  void clear() { selected_.reset(); }
  /// Forgets a character that is no longer drawn.
  void keep_within(std::size_t drawn) {
    if (selected_ >= drawn) clear();
  }

  /// `reach` is how far the ground may be from the eye.
  void on_event(const Sight& sight, const app::Event& event, float reach);
  void controls(const Sight& sight);
  void overlay(const Sight& sight) const;
  void describe(const Sight& sight, io::Json& state) const;

 private:
  void click(const Sight& sight, glm::vec2 pixel, float reach);

  std::optional<std::size_t> selected_;
  float dragged_px_ = 0;
};

}  // namespace zoetrope::crowd
