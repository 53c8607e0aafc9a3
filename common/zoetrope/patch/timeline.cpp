#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {
namespace {

/// Keeps a time that is meant to be a frame's start from being rounded into the frame before.
constexpr double slack_s = 1e-7;

int steps_in_loop(const Tag& tag) {
  const bool turns = tag.direction == Direction::pingpong || tag.direction == Direction::pingpong_reverse;
  return turns ? std::max(1, 2 * (tag.to - tag.from)) : tag.to - tag.from + 1;
}

int frame_of_step(const Tag& tag, int step) {
  const int span = tag.to - tag.from;
  const int along = step <= span ? step : 2 * span - step;
  const bool reversed = tag.direction == Direction::reverse || tag.direction == Direction::pingpong_reverse;
  return reversed ? tag.to - along : tag.from + along;
}

}  // namespace

double Timeline::loop_seconds(const Tag& tag) const {
  double loop_ms = 0;
  for (int step = 0; step < steps_in_loop(tag); ++step) loop_ms += durations_ms[frame_of_step(tag, step)];
  return loop_ms / 1000;
}

const Tag& Timeline::tag_named(std::string_view name, std::string_view file) const {
  std::string names;
  for (const Tag& tag : tags) {
    if (tag.name == name) return tag;
    names += (names.empty() ? "; it has " : ", ") + tag.name;
  }
  throw io::Error(file, fmt::format("has no tag \"{}\"{}", name, names));
}

const SliceKey* Slice::at(int frame) const {
  const auto next = std::upper_bound(keys.begin(), keys.end(), frame,
                                     [](int wanted, const SliceKey& key) { return wanted < key.frame; });
  return next == keys.begin() || next[-1].box.empty() ? nullptr : &next[-1];
}

const SliceKey* Timeline::slice_at(std::string_view name, int frame) const {
  bool is_known = false;
  for (const Slice& slice : slices) {
    if (slice.name != name) continue;
    if (const SliceKey* key = slice.at(frame)) return key;
    is_known = true;
  }
  if (is_known) return nullptr;
  std::string names;
  for (const Slice& slice : slices) names += (names.empty() ? "; it has " : ", ") + slice.name;
  throw io::Error("the pack", fmt::format("has no slice \"{}\"{}", name, names));
}

std::optional<glm::ivec2> Timeline::pivot_at(int frame) const {
  std::optional<glm::ivec2> found;
  for (const Slice& slice : slices) {
    const SliceKey* key = found && slice.name != "pivot" ? nullptr : slice.at(frame);
    if (key != nullptr && key->pivot) found = glm::ivec2(key->box.x, key->box.y) + *key->pivot;
  }
  return found;
}

Showing Timeline::at(double seconds, const Tag& tag) const {
  const double loop_s = loop_seconds(tag);
  Showing showing{.end_s = std::floor((seconds + slack_s) / loop_s) * loop_s};
  for (int step = 0; step < steps_in_loop(tag); ++step) {
    const int frame = frame_of_step(tag, step);
    showing = {frame, showing.end_s, showing.end_s + durations_ms[frame] / 1000};
    if (seconds + slack_s < showing.end_s) break;
  }
  return showing;
}

double Timeline::start_seconds(int frame, const Tag& tag) const {
  double start_ms = 0;
  for (int step = 0; step < steps_in_loop(tag); ++step) {
    if (frame_of_step(tag, step) == frame) return start_ms / 1000;
    start_ms += durations_ms[frame_of_step(tag, step)];
  }
  return 0;
}

}  // namespace zoetrope::patch
