// Shares a host's input out between the panels and the demo.
#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "zoetrope/app/input/gestures.hpp"
#include "zoetrope/app/input/touch_filter.hpp"

namespace zoetrope::app {

class Input {
 public:
  Input();

  /// Where the host appends.
  std::vector<RawInput>& queue() { return arrived_; }
  bool pending() const { return !arrived_.empty() || !queue_.empty(); }

  /// The front of the queue, as far as ImGui can take it in one frame: it sees states rather than events, so
  /// a press and its release have to fall in different frames.
  std::span<const RawInput> next_batch(float pixel_ratio);

  /// Takes next_batch() off the queue and returns the part that is the demo's. Call it once ImGui has seen
  /// the batch and knows what it wants.
  std::span<const Event> take_batch(bool panel_has_pointer, bool panel_has_keys);

  bool held(Key key) const { return key >= 0 && key < key::count && held_[key]; }

 private:
  void filter_touches(float pixel_ratio);

  std::vector<RawInput> arrived_;
  TouchFilter touches_;
  bool over_panel_ = false;
  std::vector<RawInput> queue_;
  std::size_t batch_size_ = 0;
  std::vector<Event> events_;
  Gestures gestures_;
  std::bitset<key::count> held_;
};

}  // namespace zoetrope::app
