#include "terrain_mesh.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/anim/import/compression.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/vat/game/land.hpp"

namespace zoetrope::grass {

TerrainMesh::TerrainMesh(const io::FileSource& files, const std::string& path, float size_m,
                         io::Warnings& warnings)
    : model_(std::make_shared<anim::Model>(
          anim::gltf::read(files, path, warnings, {anim::gltf::all_decoders()}))),
      vertices_(vat::first_pose_of(*model_)) {
  resize(size_m);
  if (size_m == 0 && land_->unit_m != 1) {
    io::warn(warnings, path,
             fmt::format(
                 "is {:.3g} units across, and is shown {:g} m across; Mesh size (--terrain-size) sets that",
                 vat::longer_side_of(vertices_), this->size_m()));
  }
}

void TerrainMesh::resize(float size_m) {
  constexpr float smallest_m = 4;
  constexpr float largest_m = 8192;
  const float longer_side = vat::longer_side_of(vertices_);
  if (size_m == 0) size_m = longer_side < smallest_m ? 256 : std::min(longer_side, largest_m);
  land_ = vat::Land(model_, size_m);
  file_ = {.name = std::string(io::file_name(model_->name)),
           .indices = model_->indices,
           .ground = land_->ground,
           .size_m = size_m};
  for (const anim::Vertex& vertex : vertices_) file_.positions_m.push_back(vertex.position * land_->unit_m);
}

}  // namespace zoetrope::grass
