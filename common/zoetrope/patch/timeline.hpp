// Which frame shows when.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zoetrope::patch {

enum class Direction { forward, reverse, pingpong, pingpong_reverse };

/// A named run of frames, as Aseprite has them.
struct Tag {
  std::string name;
  int from = 0;
  int to = 0;  ///< Inclusive.
  Direction direction = Direction::forward;
  int repeat = 0;  ///< How often a game should play it, each way of a ping-pong counting once; 0 for ever.

  bool operator==(const Tag&) const = default;
};

/// One showing of a frame.
struct Showing {
  int frame = 0;
  double start_s = 0;
  double end_s = 0;
};

struct Timeline {
  std::vector<double> durations_ms;  ///< One for each frame, all above zero.
  std::vector<Tag> tags;

  int frame_count() const { return static_cast<int>(durations_ms.size()); }

  /// A nameless tag over every frame.
  Tag all() const { return {.to = frame_count() - 1}; }

  /// Throws io::Error, which names `file` and lists the tags, if there is none of this name.
  const Tag& tag_named(std::string_view name, std::string_view file) const;

  /// The frame on show `seconds` after `tag` began to loop. A ping-pong shows its end frames once per turn.
  Showing at(double seconds, const Tag& tag) const;
  int frame_at(double seconds, const Tag& tag) const { return at(seconds, tag).frame; }
  int frame_at(double seconds) const { return frame_at(seconds, all()); }

  double loop_seconds(const Tag& tag) const;

  /// When `frame` first shows in `tag`; 0 if it never does.
  double start_seconds(int frame, const Tag& tag) const;

  bool operator==(const Timeline&) const = default;
};

}  // namespace zoetrope::patch
