#include "zoetrope/app/input/input.hpp"

#include <utility>

namespace zoetrope::app {

using Raw = RawInput::Kind;

Input::Input() {
  constexpr std::size_t ample = 512;
  arrived_.reserve(ample);
  queue_.reserve(ample);
  events_.reserve(ample);
}

void Input::filter_touches(float pixel_ratio) {
  auto next = arrived_.begin();
  for (bool waits = false; !waits && next != arrived_.end(); ++next)
    waits = touches_.feed(*next, over_panel_, pixel_ratio, queue_);
  arrived_.erase(arrived_.begin(), next);
}

std::span<const RawInput> Input::next_batch(float pixel_ratio) {
  if (queue_.empty()) filter_touches(pixel_ratio);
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
  batch_size_ = count;
  return {queue_.data(), count};
}

std::span<const Event> Input::take_batch(bool panel_has_pointer, bool panel_has_keys) {
  const std::span<const RawInput> batch(queue_.data(), std::exchange(batch_size_, 0));
  over_panel_ = panel_has_pointer;
  events_.clear();
  for (const RawInput& input : batch) {
    if (input.kind == Raw::key_down || input.kind == Raw::key_up) {
      const bool down = input.kind == Raw::key_down;
      const bool types_nothing = input.key == key::f9 || (input.modifiers.control && input.key == 's');
      if (down ? panel_has_keys && !types_nothing : !held_[input.key]) continue;
      held_[input.key] = down;
      events_.push_back({.kind = down ? Event::Kind::key_down : Event::Kind::key_up,
                         .key = input.key,
                         .modifiers = input.modifiers,
                         .repeated = input.repeated});
    } else if (input.kind != Raw::text) {
      gestures_.feed(input, panel_has_pointer, events_);
    }
  }
  queue_.erase(queue_.begin(), queue_.begin() + static_cast<std::ptrdiff_t>(batch.size()));
  return events_;
}

}  // namespace zoetrope::app
