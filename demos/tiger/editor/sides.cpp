#include "sides.hpp"

#include <cmath>
#include <utility>

#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig {

std::vector<std::string> twin_names(const std::string& name) {
  constexpr std::array<std::array<std::string_view, 2>, 9> sides = {{{"left", "right"},
                                                                     {"Left", "Right"},
                                                                     {"LEFT", "RIGHT"},
                                                                     {"_l", "_r"},
                                                                     {"_L", "_R"},
                                                                     {".l", ".r"},
                                                                     {".L", ".R"},
                                                                     {"l", "r"},
                                                                     {"L", "R"}}};
  std::vector<std::string> names;
  for (const auto& pair : sides) {
    for (const int side : {0, 1}) {
      const std::size_t at = name.rfind(pair[side], pair[side].size() == 1 ? 0 : std::string::npos);
      if (at != std::string::npos)
        names.push_back(std::string(name).replace(at, pair[side].size(), pair[1 - side]));
    }
  }
  return names;
}

int twin_of(const Rig& rig, int part) {
  for (const std::string& name : twin_names(rig.parts[part].name)) {
    if (const int twin = find(rig.parts, name); twin != none) return twin;
  }
  return part;
}

int side_of(const Rig& rig, int part) {
  const float x = (rest_matrices(rig)[part] * glm::vec4(centre_of(rig.parts[part]), 1)).x * rig.forward();
  return std::abs(x) < 1e-3F * rest_bounds(rig).diagonal() ? 0 : x > 0 ? 1 : -1;
}

Face mirrored(Face face) {
  return face == Face::left ? Face::right : face == Face::right ? Face::left : face;
}

Part mirrored(Part part) {
  part.pivot = mirrored_point(part.pivot);
  part.center = mirrored_point(part.center);
  part.rest_deg = mirrored_angles(part.rest_deg);
  std::swap(part.paint[static_cast<int>(Face::left)], part.paint[static_cast<int>(Face::right)]);
  for (Decal& decal : part.decals)
    decal = {decal.picture, mirrored(decal.facing), mirrored_point(decal.center), decal.size};
  for (Mesh& mesh : part.meshes) {
    for (Mesh::Vertex& vertex : mesh.vertices) vertex.position = mirrored_point(vertex.position);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i], mesh.indices[i + 1]);
  }
  return part;
}

void mirror_into(const Pose& source, int from, Pose& target, int to) {
  target.rotations_deg[to] = mirrored_angles(source.rotations_deg[from]);
  target.set_translation(to, mirrored_point(source.translation(from)));
  target.set_scale(to, source.scale(from));
}

Pose mirrored(const Rig& rig, const Pose& pose) {
  Pose result = pose;
  result.shift = mirrored_point(pose.shift);
  for (int part = 0; part < count(rig.parts); ++part) mirror_into(pose, twin_of(rig, part), result, part);
  return result;
}

}  // namespace zoetrope::rig
