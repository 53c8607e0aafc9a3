// The shape of the land, and where plants grow on it. No GL. Points are the world's x and z, in metres.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "zoetrope/io/image.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::scene {

/// Values on a grid, with the top row toward -z.
using Map = io::Raster<float>;

/// The most that a map may have on a side: the texture size that every device has.
inline constexpr int map_side = 2048;

/// A map centred on the origin and laid over the world without end.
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

struct HeightMap {
  /// `heights` run from 0 to 1.
  explicit HeightMap(Map heights = Map(1, 1), std::vector<bool> missing = {});

  Map values;
  std::vector<bool> holes;  ///< For each texel, whether there is no ground; or empty.
  /// The least and most value in blocks of 2x2 texels, then of 4x4, and so on.
  std::vector<io::Raster<glm::vec2>> ranges;
};

/// Cheap to copy, since copies share their maps. The default is level ground at height 0, without end.
struct Ground {
  /// What lies beyond the height map.
  enum class Edge { repeat, mirror, end };

  std::shared_ptr<const HeightMap> heights = level();
  glm::dvec2 size_m{1};  ///< Of the height map, whose texels are square.
  glm::dvec2 centre_m{};
  Edge edge = Edge::repeat;
  float base_m = 0;    ///< The height of a value of 0...
  float relief_m = 0;  ///< ...and how much higher 1 is.

  /// The density mask: from bare at 0 to full at 1, about `centre_m` and mirrored beyond its edges. May be
  /// null.
  std::shared_ptr<const Map> densities;
  glm::dvec2 densities_size_m{1};
  float slope_limit_deg = 90;  ///< Nothing grows on steeper ground.

  /// Its colours seen from above, for blades to take: sRGB, over the same area as the height map. May be
  /// null.
  std::shared_ptr<const io::Image> colors{};

  float height_at(glm::dvec2 point_m) const;
  glm::vec3 normal_at(glm::dvec2 point_m) const;

  /// False beyond its end, and over a hole.
  bool exists_at(glm::dvec2 point_m) const;

  /// The lowest and highest y on a square, or a little beyond them.
  glm::vec2 height_range(glm::dvec2 corner_m, double side_m) const;

  /// Where a ray first comes within `above_m` of the ground, if it does in `reach_m`. The ray and the result
  /// count from `origin_m`.
  std::optional<glm::vec3> hit(const Ray& ray, glm::dvec2 origin_m, float above_m, float reach_m) const;

  /// What LODs are chosen round: the eye, or the ground in the middle of an orthographic view.
  glm::vec3 lod_centre(const View& view, glm::dvec2 origin_m) const;

  /// The least x and z and then the greatest at which there is ground, counted from `origin_m`.
  glm::vec4 extent(glm::dvec2 origin_m) const;

  bool grows_everywhere() const { return !densities && slope_limit_deg >= 90 && edge != Edge::end; }

  /// Counts from `centre_m`.
  Layer height_layer() const { return {heights->values, size_m, edge != Edge::repeat}; }

 private:
  static std::shared_ptr<const HeightMap> level();
};

/// Hills without end, `relief_m` from the lowest ground to the highest.
Ground rolling_hills(float relief_m = 48);

/// A height field in metres, whose first sample is at `corner_m`. A sample that is not a number is a hole.
/// Throws std::invalid_argument unless it has 2 to `map_side` samples on each side.
Ground ground_from_heights(const Map& heights_m, glm::dvec2 corner_m, double spacing_m);

/// The linear colour of a mesh's triangle, at these weights of its corners.
using MeshColor = std::function<glm::vec3(std::size_t triangle, glm::vec3 weights)>;

/// The top surface of a triangle mesh, sampled every 12.5 cm, or `map_side` times along a side that is longer
/// than 256 m. Throws std::invalid_argument if it has no area when seen from above.
Ground ground_from_mesh(std::span<const glm::vec3> positions_m, std::span<const std::uint32_t> indices,
                        const MeshColor& color_of = {});

}  // namespace zoetrope::scene
