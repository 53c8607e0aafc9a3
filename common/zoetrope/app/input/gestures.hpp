// Turns buttons, the wheel and fingers into the gestures of Event.
#pragma once

#include <optional>
#include <vector>

#include "zoetrope/app/input/raw_input.hpp"

namespace zoetrope::app {

class Gestures {
 public:
  /// Appends what `input` amounts to. Where `over_panel`, nothing begins, but what has begun goes on.
  void feed(const RawInput& input, bool over_panel, std::vector<Event>& events);

 private:
  struct Finger {
    long long id;
    glm::vec2 position;
  };

  void feed_mouse(const RawInput& input, bool over_panel, std::vector<Event>& events);
  void feed_finger(const RawInput& input, bool over_panel, std::vector<Event>& events);
  void move_pair(std::size_t moved, glm::vec2 position, std::vector<Event>& events);

  glm::vec2 mouse_{};
  std::optional<RawInput::Pointer> button_;
  std::array<Finger, 2> fingers_{};
  std::size_t finger_count_ = 0;
  bool finger_drags_ = false;
};

}  // namespace zoetrope::app
