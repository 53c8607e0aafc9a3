// Input as a demo receives it: mouse and touch already turned into the same few gestures.
#pragma once

#include <glm/vec2.hpp>

namespace zoetrope::app {

/// A key that types a character has that character's lower-case ASCII code, as in `event.key == 'w'`.
using Key = int;

namespace key {
enum : Key {
  backspace = '\b',
  tab = '\t',
  enter = '\r',
  escape = 27,
  space = ' ',
  del = 127,
  left,
  right,
  up,
  down,
  home,
  end,
  page_up,
  page_down,
  f9,
  count
};
}  // namespace key

struct Modifiers {
  bool shift = false;
  bool control = false;  ///< Or the Command key.
  bool alt = false;
};

struct Event {
  enum class Kind {
    hover,    ///< The mouse moved with no button down.
    press,    ///< The left button or a first finger went down.
    drag,     ///< It moved by `delta`.
    release,  ///< It went up, or was `cancelled`.
    pan,      ///< The right or middle button, or two fingers, moved by `delta`.
    zoom,     ///< The wheel or a pinch, about `position`; a `factor` over 1 means closer.
    twist,    ///< Two fingers turned by `angle_rad`, clockwise.
    key_down,
    key_up,
  };

  Kind kind = Kind::hover;
  glm::vec2 position{};  ///< In drawable pixels from the top left, like `delta`.
  glm::vec2 delta{};
  float factor = 1;
  float angle_rad = 0;
  Key key = 0;
  Modifiers modifiers;
  bool repeated = false;   ///< A key_down of a key that is being held.
  bool cancelled = false;  ///< A release because a second finger came: the drag was the start of a pinch.
};

}  // namespace zoetrope::app
