// The castle of the crowd demo's siege. Its wall and banners are simulated here, and saved as a user's would
// be: a mesh and a point cache for each.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "zoetrope/io/files.hpp"

namespace zoetrope::siege {

inline constexpr float frame_s = 1.0F / 24;
inline constexpr float wall_length_m = 9.6F;
inline constexpr float tower_radius_m = 1.9F;
inline constexpr float tower_top_m = 10.6F;

/// An OBJ file, a line at a time.
class Sketch {
 public:
  /// Returns its number. The colour is sRGB.
  int point(glm::vec3 place, glm::vec3 color = glm::vec3(1));
  void face(std::initializer_list<int> points);
  void line(std::string_view words) { (text_ += words) += '\n'; }

  /// A box with bevelled edges.
  void stone(glm::vec3 centre, glm::quat turn, glm::vec3 half, glm::vec3 color);
  /// Turns an outline of radii and heights, from the bottom up, about the upright through `foot`.
  void lathe(glm::vec3 foot, std::initializer_list<glm::vec2> outline, int sides, glm::vec3 color);

  const std::vector<glm::vec3>& points() const { return points_; }

  /// Writes NAME.obj, and NAME.pc2 where there are `frames`, which has all points of each.
  void save(io::MemoryFiles& files, const std::string& name, std::span<const glm::vec3> frames = {}) const;

 private:
  std::string text_;
  std::vector<glm::vec3> points_;
};

/// A box with round edges, or with no size a ball.
struct Body {
  glm::vec3 position{};
  glm::vec3 half{};  ///< Without the rounding.
  float rounding = 0;
  float inverse_mass = 0;  ///< 0 holds it in place.
  glm::quat turn{1, 0, 0, 0};
  glm::vec3 velocity{0};
  glm::vec3 spin{0};
};

/// Moves bodies on by a frame, over level ground.
void tumble(std::span<Body> bodies);

/// A wall that a stone ball breaks from behind, a frame at a time.
class Wall {
 public:
  Wall();

  /// Returns whether there is more to do.
  bool step();
  float progress() const;
  void save(io::MemoryFiles& files) const { sketch_.save(files, "wall", frames_); }

 private:
  Sketch sketch_;
  std::vector<Body> bodies_;
  std::vector<std::size_t> ends_;  ///< Of each body's points.
  std::vector<Body> at_rest_;
  std::vector<glm::vec3> frames_;
  int frame_ = 0;
};

void save_tower(io::MemoryFiles& files);

/// On a pole, in a wind along +x. Its material "Field" is for a team's colour.
void save_banner(io::MemoryFiles& files);

}  // namespace zoetrope::siege
