#include "zoetrope/anim/import/simulation/polygon_mesh.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/polygons.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

void check_mesh(const PolygonMesh& mesh) {
  io::limits::model_vertices.check(mesh.points.size(), mesh.path);
  io::limits::model_triangles.check(mesh.corners.size() - 2 * mesh.polygons(), mesh.path);
  const auto check = [&](std::uint32_t index, std::size_t count, const char* what) {
    if (index != PolygonMesh::none && index >= count)
      throw io::Error(mesh.path, fmt::format("has a face that uses a {} beyond its {}", what, count));
  };
  for (const PolygonMesh::Corner& corner : mesh.corners) {
    check(std::min(corner.point, PolygonMesh::none - 1), mesh.points.size(), "vertex");
    check(corner.uv, mesh.uvs.size(), "texture coordinate");
    check(corner.normal, mesh.normals.size(), "normal");
  }
  for (const glm::vec3 point : mesh.points) {
    if (!(glm::dot(point, point) < 1e30F))
      throw io::Error(mesh.path, "has a vertex that is not finite, or is too far away");
  }
}

}  // namespace

bool PolygonMesh::has_normals() const {
  return std::all_of(corners.begin(), corners.end(),
                     [](const Corner& corner) { return corner.normal != none; }) &&
         std::any_of(normals.begin(), normals.end(), [](glm::vec3 normal) { return normal != glm::vec3(0); });
}

void PolygonMesh::end_polygon() {
  if (corners.size() < polygon_starts.back() + 3) return corners.resize(polygon_starts.back());
  polygon_starts.push_back(static_cast<std::uint32_t>(corners.size()));
}

std::vector<std::uint32_t> PolygonMesh::triangles(std::size_t group) const {
  Triangulator triangulator(path);
  std::vector<std::uint32_t> result;
  std::vector<glm::vec3> places;
  const std::size_t end = group + 1 < groups.size() ? groups[group + 1].first_polygon : polygons();
  for (std::size_t polygon = groups[group].first_polygon; polygon < end; ++polygon) {
    places.clear();
    for (std::size_t i = polygon_starts[polygon]; i < polygon_starts[polygon + 1]; ++i)
      places.push_back(points[corners[i].point]);
    triangulator.cut(places, polygon_starts[polygon], result);
  }
  return result;
}

bool PolygonMesh::is_posed_like(const PolygonMesh& other) const {
  const auto same = [&](const Corner& a, const Corner& b) {
    return a.point == b.point && uv_of(a) == other.uv_of(b);
  };
  const auto same_look = [](const Group& a, const Group& b) {
    return a.first_polygon == b.first_polygon && a.material == b.material;
  };
  return points.size() == other.points.size() && polygon_starts == other.polygon_starts &&
         colors == other.colors &&
         std::equal(groups.begin(), groups.end(), other.groups.begin(), other.groups.end(), same_look) &&
         std::equal(corners.begin(), corners.end(), other.corners.begin(), same);
}

void PolygonMesh::compute_normals(float crease_rad) {
  constexpr int most_fans = 16;  // At one point.
  struct Fan {
    glm::vec3 facing;
    std::uint32_t next;
  };
  const float least_cosine = std::cos(crease_rad);
  std::vector<Fan> fans;  // One for each normal.
  std::vector<std::uint32_t> first_fans(points.size(), none);
  normals.clear();
  for (std::size_t polygon = 0; polygon < polygons(); ++polygon) {
    const auto own = std::span(corners).subspan(polygon_starts[polygon],
                                                polygon_starts[polygon + 1] - polygon_starts[polygon]);
    const auto spoke = [&](std::size_t i) { return points[own[i].point] - points[own[0].point]; };
    glm::vec3 area(0);
    for (std::size_t i = 2; i < own.size(); ++i) area += glm::cross(spoke(i - 1), spoke(i));
    const glm::vec3 facing = unit_or_zero(area);
    for (Corner& corner : own) {
      std::uint32_t fan = first_fans[corner.point];
      for (int tried = 1;
           fan != none && tried < most_fans && glm::dot(fans[fan].facing, facing) < least_cosine; ++tried)
        fan = fans[fan].next;
      if (fan == none) {
        fans.push_back({facing, first_fans[corner.point]});
        fan = first_fans[corner.point] = static_cast<std::uint32_t>(normals.size());
        normals.emplace_back(0);
      }
      normals[corner.normal = fan] += area;
    }
  }
  for (glm::vec3& normal : normals) normal = unit_or_zero(normal);
}

PolygonMesh read_polygon_mesh(const io::FileSource& files, const std::string& path, Reading reading) {
  PolygonMesh mesh{path};
  (io::extension(path) == ".ply" ? parse_ply : parse_obj)(io::as_text(files.read(path)), reading, mesh);
  check_mesh(mesh);
  for (glm::vec3& normal : mesh.normals)
    normal = std::isfinite(glm::dot(normal, normal)) ? unit_or_zero(normal) : glm::vec3(0);
  return mesh;
}

}  // namespace zoetrope::anim
