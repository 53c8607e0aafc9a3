#include "zoetrope/app/input.hpp"

namespace zoetrope::app {

using Raw = RawInput::Kind;

Input::Input() {
  constexpr std::size_t ample = 512;
  queue_.reserve(ample);
  events_.reserve(ample);
}

std::span<const RawInput> Input::next_batch() const {
  std::size_t count = 0;
  for (bool moved = false; count < queue_.size();) {
    const RawInput& input = queue_[count];
    const bool is_button = input.kind == Raw::pointer_down || input.kind == Raw::pointer_up;
    const bool is_key = input.kind == Raw::key_down || input.kind == Raw::key_up;
    // Typing keys reach ImGui as text, which has no such trouble; the others act on the text before them.
    const bool is_command = is_key && (input.modifiers.control || input.key <= ' ' ||
                                       (input.key >= key::del && input.key < key::f9));
    if ((is_button && moved) || (is_command && count > 0)) break;
    moved = moved || input.kind == Raw::pointer_move;
    ++count;
    if (is_button || is_command) break;
  }
  return {queue_.data(), count};
}

std::span<const Event> Input::take_batch(bool panel_has_pointer, bool panel_has_keys) {
  const std::span<const RawInput> batch = next_batch();
  events_.clear();
  for (const RawInput& input : batch) {
    if (input.kind == Raw::key_down || input.kind == Raw::key_up) {
      const bool down = input.kind == Raw::key_down;
      if (down ? panel_has_keys && input.key != key::f9 : !held_[input.key]) continue;  // F9 types nothing.
      held_[input.key] = down;
      events_.push_back({.kind = down ? Event::Kind::key_down : Event::Kind::key_up,
                         .key = input.key,
                         .modifiers = input.modifiers});
    } else if (input.kind != Raw::text) {
      gestures_.feed(input, panel_has_pointer, events_);
    }
  }
  queue_.erase(queue_.begin(), queue_.begin() + static_cast<std::ptrdiff_t>(batch.size()));
  return events_;
}

}  // namespace zoetrope::app
