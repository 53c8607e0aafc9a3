// Handles in the view that slide along a line, for moving and sizing. They keep their size on screen.
#pragma once

#include <span>

#include "zoetrope/app/input/event.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::app::ui {

struct Handle {
  /// An arrow and a stick start at the handle's point. A knob is on it.
  enum class Shape { arrow, stick, knob };

  const char* name = "";  ///< For scripts and tests.
  glm::vec3 at{};
  glm::vec3 along{};  ///< Of unit length.
  int axis = 0;       ///< For its colour.
  Shape shape = Shape::arrow;
};

/// Some handles, and how they are seen.
struct HandleSet {
  const scene::View& view;
  float pixel_ratio = 1;
  std::span<const Handle> handles;

  /// Where a handle is gripped.
  glm::vec2 tip_px(const Handle& handle) const;
};

class Handles {
 public:
  /// Lights the handle under the pointer, or takes hold of it. Both return whether there is one.
  bool hover(const HandleSet& set, glm::vec2 pixel);
  bool press(const HandleSet& set, glm::vec2 pixel);

  /// How far along its line the held handle has come since the press.
  float drag(const Event& event);
  void release() { held_ = false; }

  bool held() const { return held_; }
  int index() const { return index_; }

  /// Under the panels.
  void draw(const HandleSet& set) const;

 private:
  int index_ = -1;  ///< Under the pointer, or in its grip.
  bool held_ = false;
  glm::vec2 pixels_per_unit_{};
  float distance_ = 0;
};

}  // namespace zoetrope::app::ui
