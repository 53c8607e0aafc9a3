// What has pushed the grass aside lately, and how far each spot has recovered. No GL.
#pragma once

#include <vector>

#include <glm/vec2.hpp>

#include "zoetrope/io/image.hpp"

namespace zoetrope::grass {

struct Pusher {
  glm::dvec2 position_m{};  ///< The world's x and z: the scroll offset plus the place in the view's space.
  float radius_m = 0.4F;
  float strength = 1;  ///< At 1 the grass lies nearly flat.
};

/// A square of the world. Red and green hold the push along x and z, about 128; blue how flat it is trodden.
struct PushMap {
  static constexpr int side = 256;
  static constexpr double texel_m = 0.125;

  glm::dvec2 corner_m{};
  io::Image image{side, side};
};

class Trail {
 public:
  /// Beyond this many, the oldest marks are forgotten.
  static constexpr std::size_t most_marks = 1024;

  Trail() { marks_.reserve(most_marks); }

  /// Call it for each thing on each frame that it touches the grass. Never allocates.
  void push(const Pusher& pusher, double time_s);
  void clear() { marks_.clear(); }

  /// How many marks show at this time. One from a later time does not, so time may run backward.
  int marks_at(double time_s) const;

  /// Fills `map` with the square about `centre_m`.
  void paint(PushMap& map, glm::dvec2 centre_m, double time_s) const;

  float recovery_s = 4;  ///< How long the grass takes to stand again.

 private:
  struct Mark {
    Pusher pusher;
    double time_s;
  };

  float strength_of(const Mark& mark, double time_s) const;

  std::vector<Mark> marks_;
};

}  // namespace zoetrope::grass
