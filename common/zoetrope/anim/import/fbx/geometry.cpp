#include "zoetrope/anim/import/fbx/geometry.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/anim/import/polygons.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// Without `indices`, the values come in order whatever the element says.
LayerElement read_element(Record record, std::string_view values, std::string_view indices,
                          std::size_t width) {
  using Mapping = LayerElement::Mapping;
  const std::string_view mapping = record["MappingInformationType"].text();
  if (mapping == "NoMappingInformation") return {};
  LayerElement element{record["Name"].text(), Mapping::all, width, record[values].array<float>()};
  if (mapping == "ByPolygonVertex") element.mapping = Mapping::corner;
  if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") element.mapping = Mapping::point;
  if (mapping == "ByPolygon") element.mapping = Mapping::polygon;
  if (record["ReferenceInformationType"].text().starts_with("Index"))
    element.indices = record[indices].array<std::int32_t>();
  // Exporters write NaN for the normals of triangles that have no area.
  for (float& value : element.values) value = std::abs(value) < 1e30F ? value : 0;
  return element;
}

/// A negative index says on purpose that a corner has no value.
bool is_whole(const LayerElement& element, const Geometry& geometry) {
  if (element.values.empty() || geometry.corners.empty()) return true;
  const std::array<std::size_t, 4> needed = {geometry.corners.size(), geometry.points.size(),
                                             geometry.corners.back().polygon + 1, 1};
  const auto count = static_cast<std::int64_t>(element.values.size() / element.width);
  const std::size_t given = element.indices.empty() ? count : element.indices.size();
  return given >= needed[static_cast<int>(element.mapping)] &&
         std::all_of(element.indices.begin(), element.indices.end(),
                     [&](int index) { return index < count; });
}

/// The last corner of each polygon has its point's number with all bits flipped.
void read_polygons(const Tree& tree, Record record, Geometry& geometry) {
  const std::vector<std::int32_t> indices = record.array<std::int32_t>();
  io::limits::model_triangles.check(indices.size() / 4, tree.path());
  geometry.corners.reserve(indices.size());
  std::vector<glm::vec3> places;
  Triangulator triangulator(tree.path());
  std::uint32_t polygon = 0;
  for (const std::int32_t index : indices) {
    const auto point = static_cast<std::uint32_t>(index < 0 ? ~index : index);
    if (point >= geometry.points.size())
      throw tree.damaged(fmt::format("a polygon uses point {} of {}", point, geometry.points.size()));
    geometry.corners.push_back({point, polygon});
    places.push_back(geometry.points[point]);
    if (index >= 0 && geometry.corners.size() < indices.size()) continue;
    triangulator.cut(places, static_cast<std::uint32_t>(geometry.corners.size() - places.size()),
                     geometry.triangles);
    places.clear();
    ++polygon;
  }
  tree.count_numbers(triangulator.work());
}

}  // namespace

const float* LayerElement::find(std::uint32_t number, Corner corner) const {
  const std::array<std::uint32_t, 4> by_mapping = {number, corner.point, corner.polygon, 0};
  std::uint32_t at = by_mapping[static_cast<int>(mapping)];
  if (!indices.empty()) at = at < indices.size() ? indices[at] : -1;
  return (std::uint64_t{at} + 1) * width <= values.size() ? &values[at * width] : nullptr;
}

std::vector<glm::vec3> read_points(const Tree& tree, Record record) {
  const std::vector<float> numbers = record.array<float>();
  std::vector<glm::vec3> points(numbers.size() / 3);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
    if (!std::isfinite(points[i].x + points[i].y + points[i].z))
      throw tree.damaged(fmt::format("{} holds a number that is not finite", record.name()));
  }
  return points;
}

Geometry::Geometry(const Document& document, const Object& object, io::Warnings& warnings)
    : points(read_points(document.tree(), object.record["Vertices"])) {
  const Record record = object.record;
  io::limits::model_vertices.check(points.size(), document.path());
  read_polygons(document.tree(), record["PolygonVertexIndex"], *this);
  normals = read_element(record["LayerElementNormal"], "Normals", "NormalsIndex", 3);
  colors = read_element(record["LayerElementColor"], "Colors", "ColorIndex", 4);
  materials = read_element(record["LayerElementMaterial"], "Materials", "", 1);
  bool whole = is_whole(normals, *this) && is_whole(colors, *this) && is_whole(materials, *this);
  for (const Record child : record) {
    if (child.name() != "LayerElementUV") continue;
    whole = is_whole(uv_sets.emplace_back(read_element(child, "UV", "UVIndex", 2)), *this) && whole;
  }
  if (!whole)
    io::warn(warnings, document.path(),
             "a mesh lacks normals, UVs, colours or materials for some of its polygons");
  if (record["Smoothness"].integer_or(0) > 0)
    io::warn(warnings, document.path(),
             "subdivision is not applied: a smoothed mesh is drawn as its control cage");
}

}  // namespace zoetrope::anim::fbx
