// Wavefront OBJ.
#include <algorithm>
#include <charconv>

#include "zoetrope/anim/import/simulation/polygon_mesh.hpp"
#include "zoetrope/anim/import/simulation/words.hpp"

namespace zoetrope::anim {
namespace {

/// Takes one number off the front of "7/2/5" or "7//5". They count from 1, or back from the last so far.
std::uint32_t take_index(std::string_view& corner, std::size_t so_far, const Words& words) {
  if (corner.empty()) return PolygonMesh::none;
  const char* end = corner.data() + corner.size();
  std::int32_t number = 0;
  const char* after = std::from_chars(corner.data(), end, number).ptr;
  const bool is_given = after != corner.data();
  if ((after != end && *after != '/') ||
      (is_given && (number == 0 || number < -static_cast<std::int64_t>(so_far))))
    words.fail("has a corner that is not a number of a vertex");
  corner.remove_prefix(after - corner.data() + (after != end ? 1 : 0));
  if (!is_given) return PolygonMesh::none;
  return static_cast<std::uint32_t>(number > 0 ? number - 1 : static_cast<std::int64_t>(so_far) + number);
}

void read_point(Words& words, PolygonMesh& mesh) {
  mesh.points.push_back(words.three_numbers());
  if (words.at_end()) return;
  const float red = words.number();
  if (words.at_end()) return;  // It was a weight.
  mesh.colors.resize(mesh.points.size(), glm::vec4(1));
  mesh.colors.back() = {red, words.number(), words.number(), 1};
}

PolygonMesh::Group& new_group(PolygonMesh& mesh) {
  if (mesh.groups.back().first_polygon < mesh.polygons()) {
    mesh.groups.push_back(mesh.groups.back());
    mesh.groups.back().first_polygon = mesh.polygons();
  }
  return mesh.groups.back();
}

}  // namespace

void parse_obj(std::string_view text, Reading reading, PolygonMesh& mesh) {
  if (text.substr(0, 4096).find('\0') != std::string_view::npos)
    throw io::Error(mesh.path, "is not an OBJ file");
  bool has_objects = false;
  for (Words words(text, mesh.path); words.next_line();) {
    const std::string_view keyword = words.word();
    if (keyword == "v") {
      read_point(words, mesh);
    } else if (reading == Reading::points) {
      continue;
    } else if (keyword == "f") {
      for (std::string_view corner = words.word(); !corner.empty(); corner = words.word()) {
        mesh.corners.push_back({take_index(corner, mesh.points.size(), words),
                                take_index(corner, mesh.uvs.size(), words),
                                take_index(corner, mesh.normals.size(), words)});
      }
      mesh.end_polygon();
    } else if (keyword == "vn") {
      mesh.normals.push_back(words.three_numbers());
    } else if (keyword == "vt") {
      mesh.uvs.push_back({words.number(), 1 - (words.at_end() ? 0 : words.number())});
    } else if (keyword == "o" || (keyword == "g" && !has_objects)) {
      has_objects = keyword == "o";
      new_group(mesh).object = words.name();
    } else if (keyword == "usemtl") {
      new_group(mesh).material = words.name();
    } else if (keyword == "mtllib") {
      mesh.libraries.emplace_back(words.name());
    } else if (keyword == "surf") {
      mesh.ignored = "its free-form surfaces are left out; convert them to polygons";
    }
  }
  if (mesh.colors.empty()) return;
  // Some programs count colours up to 255.
  const bool in_bytes = std::any_of(mesh.colors.begin(), mesh.colors.end(), [](glm::vec4 color) {
    return std::max({color.r, color.g, color.b}) >= 2;
  });
  for (glm::vec4& color : mesh.colors) color /= glm::vec4(glm::vec3(in_bytes ? 255 : 1), 1);
  mesh.colors.resize(mesh.points.size(), glm::vec4(1));
}

}  // namespace zoetrope::anim
