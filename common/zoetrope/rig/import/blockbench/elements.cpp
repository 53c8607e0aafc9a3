// Blockbench's cubes and meshes, as triangles on a part.
#include <algorithm>

#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/import/authoring.hpp"
#include "zoetrope/rig/import/blockbench/project.hpp"

namespace zoetrope::rig::blockbench {
namespace {

/// Three or four corners, in order round the face. Their UVs are the project's own.
using Polygon = std::vector<Mesh::Vertex>;

/// Null for a face that has none.
const Texture* texture_of(const Project& project, const Field& face) {
  const Field named = face["texture"];
  const std::vector<Texture>& all = project.textures;
  for (std::size_t i = 0; i < all.size() && named.exists(); ++i) {
    if (named.json() == i || named.json() == all[i].uuid) return &all[i];
  }
  return project.has_one_texture && !all.empty() ? all.data() : nullptr;
}

/// The part of a convex polygon whose u (0) or v (1) is on one side of `edge`: above it for a `side` of 1.
Polygon clipped(const Polygon& polygon, int axis, float edge, float side) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Mesh::Vertex& from = polygon[i];
    const Mesh::Vertex& to = polygon[(i + 1) % polygon.size()];
    const float start = (from.uv[axis] - edge) * side;
    const float end = (to.uv[axis] - edge) * side;
    if (start >= 0) kept.push_back(from);
    const float along = start / (start - end);
    if (start * end < 0)
      kept.push_back({glm::mix(from.position, to.position, along), glm::mix(from.uv, to.uv, along)});
  }
  return kept;
}

/// An atlas can neither repeat a texture nor stretch its edge, so a face is cut where it leaves the texture.
void add_cut(const Project& project, Polygon polygon, bool repeats, int axis, Mesh& mesh) {
  constexpr float overshoot = 0.002F;
  if (polygon.size() < 3) return;
  if (axis == 2) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Mesh::Vertex& corner : polygon)
      mesh.vertices.push_back({tidy_lengths(corner.position), glm::clamp(corner.uv, 0.0F, 1.0F)});
    for (std::uint32_t next = 2; next < polygon.size(); ++next)
      mesh.indices.insert(mesh.indices.end(), {first, first + next - 1, first + next});
    return io::limits::rig_vertices.check(mesh.vertices.size(), project.path);
  }
  const auto [low, high] = std::minmax_element(
      polygon.begin(), polygon.end(),
      [&](const Mesh::Vertex& a, const Mesh::Vertex& b) { return a.uv[axis] < b.uv[axis]; });
  const auto cell_of = [&](float uv) {
    return static_cast<int>(std::floor(repeats ? std::clamp(uv, -1e4F, 1e4F) : std::clamp(uv, -1.0F, 1.0F)));
  };
  const int last = cell_of(high->uv[axis] - overshoot);
  for (int cell = cell_of(low->uv[axis] + overshoot); !polygon.empty(); ++cell) {
    const auto end = static_cast<float>(cell + 1);
    Polygon piece = cell < last ? clipped(polygon, axis, end, -1) : polygon;
    polygon = cell < last ? clipped(polygon, axis, end, 1) : Polygon();
    for (Mesh::Vertex& corner : piece) corner.uv[axis] -= repeats ? end - 1 : 0;
    add_cut(project, std::move(piece), repeats, axis + 1, mesh);
  }
}

void add_polygon(const Project& project, const Field& face, Polygon polygon, Part& part) {
  const Texture* named = texture_of(project, face);
  const Texture texture = named != nullptr ? *named : Texture();
  auto mesh = std::find_if(part.meshes.begin(), part.meshes.end(), [&](const Mesh& one) {
    return one.picture == texture.picture && one.shading == texture.shading &&
           one.one_sided == texture.one_sided;
  });
  if (mesh == part.meshes.end()) {
    io::limits::rig_list.check(part.meshes.size() + 1, project.path);
    mesh = part.meshes.insert(
        mesh, {.picture = texture.picture, .shading = texture.shading, .one_sided = texture.one_sided});
  }
  for (Mesh::Vertex& corner : polygon)
    corner.uv = texture.picture == none ? glm::vec2(0) : corner.uv / texture.uv_size;
  add_cut(project, std::move(polygon), texture.repeats, 0, *mesh);
}

/// As opposed to one that has no texture yet, which Blockbench draws plain.
bool is_removed(const Field& face) {
  return !face.exists() || (face.json().contains("texture") && !face["texture"].exists());
}

/// A face of a cube, and which ways its picture runs when seen from outside.
struct CubeSide {
  const char* name;
  glm::vec3 out;
  glm::vec3 right;
  glm::vec3 down;
};

void add_cube(const Project& project, const Field& cube, glm::vec3 origin, Part& part) {
  constexpr std::array<CubeSide, 6> sides = {{{"north", {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
                                              {"east", {1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                              {"south", {0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                              {"west", {-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                              {"up", {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                              {"down", {0, -1, 0}, {1, 0, 0}, {0, 0, -1}}}};
  constexpr std::array<glm::vec2, 4> corners = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};  // Counter-clockwise.

  const glm::vec3 from = metres(cube["from"]);
  const glm::vec3 to = metres(cube["to"]);
  const glm::vec3 pivot = metres(cube["origin"]);
  const glm::vec3 angles_deg = fields::vector(cube["rotation"], -largest_angle_deg, largest_angle_deg);
  glm::vec3 half = (to - from) / 2.0F +
                   fields::number(cube["inflate"], 0, -longest_length, longest_length) / units_per_metre;
  if (cube["stretch"].exists()) half *= fields::vector(cube["stretch"], -largest_scale, largest_scale);
  // A Java block that is turned about one axis may be widened to span its cell again.
  glm::vec3 rescale(1);
  for (int axis = 0; axis < 3 && cube["rescale"].boolean_or(false); ++axis) {
    const float cosine = std::max(std::abs(std::cos(glm::radians(angles_deg[axis]))), 0.7F);
    for (int other = 0; other < 3; ++other) rescale[other] /= other == axis ? 1 : cosine;
  }
  const glm::bvec3 flat = glm::equal(half, glm::vec3(0));
  // The two faces of a flat cube stand a hair apart, so that each shows on its own side.
  const glm::vec3 solid = glm::mix(half, glm::vec3(0.002F / units_per_metre), flat);

  for (const CubeSide& side : sides) {
    const Field face = cube["faces"][side.name];
    if (is_removed(face) || glm::dot(glm::abs(side.right + side.down), glm::vec3(flat)) > 0) continue;
    const std::vector<float> uv = face["uv"].exists() ? face["uv"].numbers(4) : std::vector<float>(4);
    const int quarter_turns = (face["rotation"].integer_or(0) / 90 % 4 + 4) % 4;
    Polygon polygon;
    for (int i = 0; i < 4; ++i) {
      const glm::vec2 at = corners[i] * 2.0F - 1.0F;
      const glm::vec3 point = (from + to) / 2.0F + solid * (side.out + side.right * at.x + side.down * at.y);
      polygon.push_back(
          {rotation_of(angles_deg) * ((point - pivot) * rescale) + pivot - origin,
           glm::mix(glm::vec2(uv[0], uv[1]), glm::vec2(uv[2], uv[3]), corners[(i + quarter_turns) % 4])});
    }
    add_polygon(project, face, polygon, part);
  }
}

/// A quad's corners come in any order. The fourth goes into the side of the first three that it lies beyond.
void put_in_order(Polygon& quad) {
  const glm::vec3 normal =
      glm::cross(quad[1].position - quad[0].position, quad[2].position - quad[0].position);
  const auto is_beyond = [&](int from, int to) {
    const glm::vec3 start = quad[from].position;
    return glm::dot(glm::cross(quad[to].position - start, quad[3].position - start), normal) < 0;
  };
  if (is_beyond(1, 2)) {
    quad = {quad[2], quad[0], quad[1], quad[3]};
  } else if (is_beyond(0, 1)) {
    quad = {quad[0], quad[2], quad[1], quad[3]};
  }
}

void add_mesh(const Project& project, const Field& mesh, glm::vec3 origin, Part& part) {
  // Unlike a group or a cube, a mesh turns by Rx * Ry * Rz.
  const glm::quat rotation =
      glm::inverse(rotation_of(-fields::vector(mesh["rotation"], -largest_angle_deg, largest_angle_deg)));
  const glm::vec3 pivot = metres(mesh["origin"]) - origin;
  for (const std::string& key : mesh["faces"].keys()) {
    const Field face = mesh["faces"][key];
    const std::vector<Field> names = face["vertices"].items();
    if (names.size() < 3 || is_removed(face)) continue;  // An edge is a face of two.
    Polygon polygon;
    for (const Field& name : names) {
      const Field vertex = mesh["vertices"][name.text()];
      if (!vertex.exists()) name.fail("is not one of the mesh's vertices");
      const Field uv = face["uv"][name.text()];
      const std::vector<float> at = uv.exists() ? uv.numbers(2) : std::vector<float>(2);
      polygon.push_back({rotation * metres(vertex) + pivot, {at[0], at[1]}});
    }
    if (polygon.size() == 4) put_in_order(polygon);
    add_polygon(project, face, polygon, part);
  }
}

}  // namespace

void add_element(const Project& project, const Field& element, glm::vec3 origin, Part& part) {
  if (!element["visibility"].boolean_or(true) || !element["export"].boolean_or(true)) return;
  const std::string type = element["type"].text_or("cube");
  if (type == "cube") return add_cube(project, element, origin, part);
  if (type == "mesh") return add_mesh(project, element, origin, part);
  if (type == "null_object" && !element["ik_target"].text_or("").empty()) {
    project.warn("its inverse kinematics are left out; Blockbench can bake them into keyframes");
  } else if (type != "null_object" && type != "locator" && type != "camera" && type != "bounding_box") {
    project.warn(fmt::format(R"(elements of the type "{}" are left out)", type));
  }
}

}  // namespace zoetrope::rig::blockbench
