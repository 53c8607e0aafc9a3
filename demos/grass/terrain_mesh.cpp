#include "terrain_mesh.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include "zoetrope/anim/import/compression.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::grass {

TerrainMesh::TerrainMesh(const io::FileSource& files, const std::string& path, float size_m,
                         io::Warnings& warnings)
    : model_(anim::gltf::read(files, path, warnings, {anim::gltf::all_decoders()})) {
  anim::Pose pose(model_);
  pose.set(model_.clips[0], 0);
  for (std::size_t vertex = 0; vertex < model_.vertices.size(); ++vertex)
    positions_.push_back(pose.position(vertex));
  const glm::vec3 size = pose.bounds().size();
  longer_side_ = std::max(size.x, size.z);
  resize(size_m);
  if (size_m == 0 && unit_m_ != 1) {
    io::warn(warnings, path,
             fmt::format("is {:.3g} units across, and is shown {:g} m across; --terrain-size sets that",
                         longer_side_, this->size_m()));
  }
}

void TerrainMesh::resize(float size_m) {
  constexpr float smallest_m = 4;
  constexpr float largest_m = 8192;
  if (size_m == 0) size_m = longer_side_ < smallest_m ? 256 : std::min(longer_side_, largest_m);
  const float unit_m = size_m / longer_side_;
  std::vector<glm::vec3> positions_m = positions_;
  for (glm::vec3& position : positions_m) position *= unit_m;
  try {
    file_ = {.name = std::string(io::file_name(model_.name)),
             .positions_m = positions_m,
             .indices = model_.indices,
             .ground = scene::ground_from_mesh(positions_m, model_.indices),
             .size_m = size_m};
  } catch (const std::invalid_argument& refusal) {
    throw io::Error(model_.name, refusal.what());
  }
  unit_m_ = unit_m;
}

}  // namespace zoetrope::grass
