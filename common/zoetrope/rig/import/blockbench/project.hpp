// What the parts of the Blockbench reader share. All throw io::Error with the field's place.
#pragma once

#include <map>

#include "zoetrope/io/files.hpp"
#include "zoetrope/rig/files/fields.hpp"

namespace zoetrope::rig::blockbench {

using fields::Field;

inline constexpr float units_per_metre = 16;

/// A picture, and the UV coordinates of its bottom right corner.
struct Texture {
  int picture = none;  ///< `none` if it could not be read.
  glm::vec2 uv_size{16};
  std::string uuid;
  Mesh::Shading shading = Mesh::Shading::cutout;
  bool one_sided = false;
  bool repeats = false;
};

struct Project {
  const std::string& path;
  io::Warnings& warnings;
  int major_version = 5;
  bool has_one_texture = false;  ///< As in Minecraft's formats, where a face need not name it.
  std::vector<Texture> textures;
  std::map<std::string, int> groups;                  ///< The part for each UUID.
  std::map<std::string, std::string> placeholders{};  ///< For Molang.
  std::uint64_t molang_steps = 0;
  Rig rig;

  void warn(std::string_view cause) const {
    constexpr std::size_t most_warnings = 20;
    if (warnings.size() < most_warnings) io::warn(warnings, path, cause);
  }
};

/// Three lengths, in metres. Zero if the field does not exist.
glm::vec3 metres(const Field& field);

/// Adds a cube or a mesh to the part, whose pivot is at `origin` when no group is turned.
void add_element(const Project& project, const Field& element, glm::vec3 origin, Part& part);

/// `keyframes` counts them over the whole project.
Clip read_animation(Project& project, const Field& animation, std::uint64_t& keyframes);

}  // namespace zoetrope::rig::blockbench
