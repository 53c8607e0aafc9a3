// The ground that a meadow grows on: how high it is and how thickly it is sown, everywhere. No GL.
#pragma once

#include <optional>
#include <vector>

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/image.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::grass {

/// Values from 0 to 1, centred on the world's origin, with the top row toward -z.
using Map = io::Raster<float>;

/// The most that a map keeps on a side: the texture size that every device has.
inline constexpr int map_side = 2048;

/// Reads an 8- or 16-bit image as brightness times alpha. One larger than `map_side` is averaged down.
/// Throws io::Error.
Map decode_map(io::ByteView file, std::string_view name);

/// A map laid over the world without end.
struct Layer {
  const Map& map;
  glm::dvec2 size_m;
  bool mirrored;  ///< Every other copy is flipped, so that any picture meets itself without a seam.

  /// Texture coordinates, brought into the first two copies.
  glm::dvec2 uv_of(glm::dvec2 point_m) const;
  float texel(int x, int y) const;

  /// Interpolated as a GPU does.
  float at(glm::dvec2 point_m) const { return between_texels(place_of(point_m)); }

  /// In texels, whose centres are at whole numbers.
  glm::dvec2 place_of(glm::dvec2 point_m) const;
  float between_texels(glm::dvec2 place) const;
};

class Land {
 public:
  /// Rolling hills, evenly sown.
  Land();

  /// An empty map brings back the hills, or the even sowing.
  void set_heights(Map map);
  void set_densities(Map map);

  bool has_densities() const { return has_densities_; }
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

  /// Differs between any two states of any two lands, copies aside.
  unsigned revision() const { return revision_; }

 private:
  Map heights_;
  Map densities_;
  bool built_in_hills_ = true;
  bool has_densities_ = false;
  /// The least and most height in blocks of 2x2 texels, then of 4x4, and so on.
  std::vector<io::Raster<glm::vec2>> ranges_;
  unsigned revision_ = 0;
};

}  // namespace zoetrope::grass
