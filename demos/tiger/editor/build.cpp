#include "build.hpp"

#include <algorithm>
#include <numeric>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/rig/atlas.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/tree.hpp"

#include "edit.hpp"
#include "sides.hpp"

namespace zoetrope::rig {
namespace {

std::string unused_part_name(const Rig& rig, const std::string& stem) {
  const auto exists = [&](const std::string& name) { return find(rig.parts, name) != none; };
  return numbered(stem, [&](const std::string& name) {
    const std::vector<std::string> twins = twin_names(name);
    return exists(name) || std::any_of(twins.begin(), twins.end(), exists) || exists("left_" + name) ||
           exists("right_" + name);
  });
}

/// Adds the part last, at rest in every pose. That leaves the parts out of depth-first order.
int append(Rig& rig, Part part) {
  io::limits::rig_parts.check(rig.parts.size() + 1, rig.name);
  rig.parts.push_back(std::move(part));
  for_each_pose(rig, [](Pose& pose) {
    pose.rotations_deg.emplace_back(0);
    if (!pose.translations.empty()) pose.translations.emplace_back(0);
    if (!pose.scales.empty()) pose.scales.emplace_back(1);
  });
  return count(rig.parts) - 1;
}

/// Puts the parts in order again, and returns where this one went.
int settle(Rig& rig, int part) {
  check_meshes(rig, rig.name);
  const std::string name = rig.parts[part].name;
  sort_parts(rig);
  return find(rig.parts, name);
}

/// Whether it ends in a side, as "arm.L" does, or has one as a word.
bool names_a_side(const std::string& name) {
  const std::string word = io::lower_case(name);
  const bool is_tagged =
      word.ends_with("_l") || word.ends_with("_r") || word.ends_with(".l") || word.ends_with(".r");
  return (is_tagged || word.find("left") != std::string::npos || word.find("right") != std::string::npos) &&
         !twin_names(name).empty();
}

}  // namespace

int add_part(Rig& rig, Part part) {
  part.name = unused_part_name(rig, part.name);
  return settle(rig, append(rig, std::move(part)));
}

int copy_part(Rig& rig, int part) {
  const int offset = count(rig.parts) - part;
  for (int original = part, end = subtree_end(rig, part); original < end; ++original) {
    Part copy = rig.parts[original];
    // The copy of "leg 2" is "leg 3".
    const std::size_t last_letter = copy.name.find_last_not_of("0123456789");
    const bool is_numbered =
        last_letter != std::string::npos && last_letter > 0 && copy.name[last_letter] == ' ';
    copy.name = unused_part_name(rig, is_numbered ? copy.name.substr(0, last_letter) : copy.name);
    if (original != part) copy.parent += offset;
    const int added = append(rig, std::move(copy));
    for_each_pose(rig, [&](Pose& pose) {
      pose.rotations_deg[added] = pose.rotations_deg[original];
      pose.set_translation(added, pose.translation(original));
      pose.set_scale(added, pose.scale(original));
    });
  }
  const anim::Box box = bounds(rig.parts[part]);
  glm::vec3& pivot = rig.parts[part + offset].pivot;
  if (!box.empty()) pivot = tidy_lengths(pivot - glm::vec3(0, 0, 1.2F * box.size().z * rig.forward()));
  return settle(rig, part + offset);
}

int mirror_part(Rig& rig, int part) {
  const int parts_before = count(rig.parts);
  if (side_of(rig, part) == 0) {
    throw io::Error(rig.name, fmt::format(R"("{}" is in the middle, so it is its own mirror image)",
                                          rig.parts[part].name));
  }
  const std::string side = side_of(rig, part) > 0 ? "left_" : "right_";
  const int end = subtree_end(rig, part);
  const int above = rig.parts[part].parent;
  std::vector<int> twins(end, above == none ? none : twin_of(rig, above));
  for (int original = part; original < end; ++original) {
    const int parent = original == part ? twins[part] : twins[rig.parts[original].parent];
    int twin = twin_of(rig, original);
    // A twin by name that hangs somewhere else is left alone.
    if (twin >= parts_before || (twin >= part && twin < end) || rig.parts[twin].parent != parent) {
      std::string& name = rig.parts[original].name;
      if (!names_a_side(name)) name = unused_part_name(rig, std::string(side).append(name));
      twin = append(rig, {.name = unused_name(rig.parts, twin_names(name)[0])});
    }
    Part image = mirrored(rig.parts[original]);
    image.name = rig.parts[twin].name;
    image.parent = parent;
    rig.parts[twins[original] = twin] = std::move(image);
    if (twin >= parts_before)
      for_each_pose(rig, [&](Pose& pose) { mirror_into(pose, original, pose, twin); });
  }
  return settle(rig, part);
}

void rename_part(Rig& rig, int part, std::string name, bool and_twin) {
  if (const int twin = twin_of(rig, part); and_twin && twin != part && !name.empty()) {
    if (!names_a_side(name)) name = (side_of(rig, part) < 0 ? "right_" : "left_") + name;
    check_new_name(rig, rig.parts, twin, twin_names(name)[0], "part");
    rig.parts[twin].name = twin_names(name)[0];
  }
  check_new_name(rig, rig.parts, part, name, "part");
  rig.parts[part].name = name;
}

int reparent(Rig& rig, int part, int parent) {
  if (parent == rig.parts[part].parent) return part;
  const std::vector<glm::mat4> rest = rest_matrices(rig);
  const anim::Transform local =
      anim::decomposed(parent == none ? rest[part] : glm::inverse(rest[parent]) * rest[part]);
  Part& own = rig.parts[part];
  own.parent = parent;
  own.pivot = tidy_lengths(local.translation);
  own.rest_deg = tidy_angles(angles_of(local.rotation, own.rest_deg));
  return settle(rig, part);
}

void delete_part(Rig& rig, int part) {
  std::vector<int> kept(rig.parts.size());
  std::iota(kept.begin(), kept.end(), 0);
  kept.erase(kept.begin() + part, kept.begin() + subtree_end(rig, part));
  if (kept.empty()) throw io::Error(rig.name, "a creature needs at least one part");
  keep_parts(rig, kept);
}

void reshape_part(Rig& rig, int part, const anim::Box& box) {
  Part& own = rig.parts[part];
  const anim::Box before = bounds(own);
  const auto carried = [&](glm::vec3 point) {
    const glm::vec3 across = glm::clamp((point - before.min) / glm::max(before.size(), 1e-12F), 0.0F, 1.0F);
    return tidy_lengths(point + glm::mix(box.min - before.min, box.max - before.max, across));
  };
  anim::Box solid = box;
  if (!before.empty()) {
    solid = {carried(own.center - own.size / 2.0F), carried(own.center + own.size / 2.0F)};
    for (Decal& decal : own.decals) decal.center = carried(decal.center);
    for (Mesh& mesh : own.meshes) {
      for (Mesh::Vertex& vertex : mesh.vertices) vertex.position = carried(vertex.position);
    }
    for (Part& child : rig.parts) {
      if (child.parent == part) child.pivot = carried(child.pivot);
    }
  }
  if (!own.has_box() && !own.meshes.empty()) return;
  own.center = tidy_lengths(solid.centre());
  own.size = glm::max(tidy_lengths(solid.size()), 0.0F);
}

void fill_blanks(Rig& rig, const Rig& whole) {
  for (const Part& source : whole.parts) {
    for (const Mesh& textured : source.meshes) {
      if (textured.picture == none) continue;
      const Picture& picture = whole.pictures[textured.picture];
      const int own = find(rig.pictures, picture.name);
      if (own == none || rig.pictures[own] != blank_picture(picture.name)) continue;
      rig.pictures[own] = picture;
      for (Part& part : rig.parts) {
        for (Mesh& mesh : part.meshes) mesh.shading = mesh.picture == own ? textured.shading : mesh.shading;
      }
    }
  }
}

void stand_on_ground(Rig& rig) {
  const float lowest = rest_bounds(rig).min.y;
  for (Part& part : rig.parts) {
    if (part.parent == none) part.pivot = tidy_lengths(part.pivot - glm::vec3(0, lowest, 0));
  }
}

}  // namespace zoetrope::rig
