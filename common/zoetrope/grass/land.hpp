// A height map and a density map, which with Settings make a scene::Ground. No GL.
#pragma once

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/scene/ground.hpp"

namespace zoetrope::grass {

using scene::Layer, scene::Map, scene::map_side;

/// Reads an 8- or 16-bit image as brightness times alpha, or an EXR, or by its name a square .r16 or .raw.
/// One larger than `map_side` is averaged down. Throws io::Error.
Map decode_map(io::ByteView file, std::string_view name);

class Land {
 public:
  /// Rolling hills, with grass everywhere.
  Land();

  /// An empty map brings back the hills, or the even grass. Values run from 0 to 1, and a map is centred on
  /// the origin.
  void set_heights(Map map);
  void set_densities(Map map);

  scene::Ground ground(const Settings& settings) const;

  bool has_densities() const { return densities_ != nullptr; }
  Layer heights(const Settings& settings) const;
  Layer densities(const Settings& settings) const;

  /// The ground's y at a point of the world.
  float height_at(const Settings& settings, glm::dvec2 point_m) const;

  /// The lowest and highest y on a square of the world, or a little beyond them.
  glm::vec2 height_range(const Settings& settings, glm::dvec2 corner_m, double size_m) const;

  /// Where a ray first comes within `above_m` of the ground, if it does in `reach_m`. The ray and the result
  /// are relative to `scroll_m`.
  std::optional<glm::vec3> hit(const Settings& settings, const scene::Ray& ray, glm::dvec2 scroll_m,
                               float above_m, float reach_m) const;

  /// Equal for two lands only if one is an unchanged copy of the other.
  unsigned revision() const { return revision_; }

 private:
  std::shared_ptr<const scene::HeightMap> heights_;  ///< Null for the hills.
  std::shared_ptr<const Map> densities_;
  unsigned revision_ = 0;
};

}  // namespace zoetrope::grass
