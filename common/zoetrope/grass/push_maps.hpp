// A Trail as a clipmap: squares about one point, each twice as wide as the one before. No GL.
//
// A texel says how flat the grass lies toward +x, -x, +z and -z. Marks combine by the maximum, and recover by
// subtraction, so a frame only fades each map and adds the new marks.
#pragma once

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/io/image.hpp"

namespace zoetrope::grass {

class PushMaps {
 public:
  // shaders/grass/plant.glsl has these too.
  static constexpr int side = 512;
  static constexpr int most_levels = 5;
  static constexpr double finest_texel_m = 0.125;

  /// A map moves in steps of an eighth of its side. It serves up to this share of its side from the centre...
  static constexpr double served = 0.42;
  /// ...and from this share on, the next one takes over from it.
  static constexpr double served_alone = 0.3;

  struct Level {
    glm::dvec2 corner_m{};
    io::Image image;       ///< Empty until a mark falls on it.
    int life = 0;          ///< At least its largest value.
    bool changed = false;  ///< By the last update().
  };

  static double texel_m(std::size_t level) { return finest_texel_m * (1U << level); }

  /// Brings up to date the maps that are needed within `reach_m` of the centre.
  void update(const Trail& trail, glm::dvec2 centre_m, double reach_m, double time_s);

  /// From the finest, up to the last one that has a mark.
  std::span<const Level> levels() const { return std::span(levels_).first(used_); }

 private:
  void stamp(std::size_t level, const Trail::Mark& mark);
  double ticks_at(double time_s) const { return std::floor(time_s / recovery_s_ * 255); }

  std::array<Level, most_levels> levels_;
  std::size_t needed_ = 0;
  std::size_t used_ = 0;

  // What the maps show.
  const Trail* trail_ = nullptr;
  std::uint64_t history_ = 0;
  std::uint64_t next_mark_ = 0;
  float recovery_s_ = 1;
  double time_s_ = 0;
};

}  // namespace zoetrope::grass
