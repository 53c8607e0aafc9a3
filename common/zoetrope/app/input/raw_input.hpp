// Input as a host reports it, before the panels and the demo share it out.
#pragma once

#include <array>

#include "zoetrope/app/input/event.hpp"

namespace zoetrope::app {

struct RawInput {
  enum class Kind { pointer_down, pointer_move, pointer_up, wheel, key_down, key_up, text };
  enum class Pointer { left_button, right_button, middle_button, finger };

  Kind kind = Kind::pointer_move;
  Pointer pointer = Pointer::left_button;
  long long finger = 0;  ///< Tells fingers apart.
  glm::vec2 position{};  ///< In drawable pixels from the top left.
  float notches = 0;     ///< Of the wheel, away from the user.
  Key key = 0;
  Modifiers modifiers;
  std::array<char, 32> text{};  ///< UTF-8, ended by a zero.
  bool repeated = false;        ///< Of a key that is being held.
  bool pinches = false;         ///< Of a finger that came down together with another.
};

}  // namespace zoetrope::app
