// A mesh as FBX has it: points, polygons over them, and layers of data for the polygons' corners.
#pragma once

#include <glm/vec3.hpp>

#include "zoetrope/anim/import/fbx/document.hpp"

namespace zoetrope::anim::fbx {

struct Corner {
  std::uint32_t point = 0;
  std::uint32_t polygon = 0;
};

/// Normals, UVs or the like, which a file may give for each corner, point or polygon.
struct LayerElement {
  enum class Mapping { corner, point, polygon, all };

  std::string_view name;
  Mapping mapping = Mapping::all;
  std::size_t width = 1;
  std::vector<float> values;
  std::vector<std::int32_t> indices;  ///< Among the values; without them, those come in order.

  /// Its `width` numbers for the corner of this number, or null if it has none.
  const float* find(std::uint32_t number, Corner corner) const;
};

struct Geometry {
  /// Throws io::Error.
  Geometry(const Document& document, const Object& object, io::Warnings& warnings);

  std::vector<glm::vec3> points;
  std::vector<Corner> corners;
  std::vector<std::uint32_t> triangles;  ///< Three corners each.
  LayerElement normals;
  LayerElement colors;
  LayerElement materials;
  std::vector<LayerElement> uv_sets;
};

/// An array of x, y and z. Throws io::Error if any is not finite.
std::vector<glm::vec3> read_points(const Tree& tree, Record record);

}  // namespace zoetrope::anim::fbx
