// A bake's LODs as a second glTF file.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/draw/slabs.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

namespace zoetrope::vat {

namespace {

/// Parts that look alike are joined only if the same outfits wear them, and all or none take the team's
/// colour.
std::vector<SlabbedMesh> cut_by_role(const Bake& bake) {
  const auto role_of = [&](const anim::Part& part) { return std::pair(bake.wearers_of(part), part.team); };
  std::vector<std::pair<Wearers, bool>> roles;
  for (const anim::Part& part : bake.levels[0].parts) roles.push_back(role_of(part));
  anim::sort_unique(roles);
  const KeyPoses keys = choose_key_poses(bake, most_key_poses);
  std::vector<SlabbedMesh> meshes;
  meshes.reserve(roles.size());
  for (const auto& role : roles)
    meshes.push_back(
        cut_into_slabs(bake, keys, [&](const anim::Part& part) { return role_of(part) == role; }));
  return meshes;
}

io::Bytes write_lods(const Bake& bake, std::span<const SlabbedMesh> meshes) {
  std::vector<BakedVertex> vertices;
  std::vector<glm::vec2> second_uv;
  std::vector<std::uint32_t> indices;
  std::vector<anim::Part> parts;
  const auto add = [&](std::size_t number, const SlabbedMesh& mesh, anim::Part part) {
    const auto first = mesh.indices.begin() + part.first_index;
    std::vector<std::uint32_t> own(first, first + part.index_count);
    const auto first_vertex = static_cast<std::uint32_t>(vertices.size());
    for (const std::uint32_t v : anim::renumber(own)) {
      BakedVertex& vertex = vertices.emplace_back(bake.vertices[v]);
      if (bake.levels[number].painted && takes_paint(part.material))
        vertex.color = {glm::u16vec3(vertex.paint), 65535};
      second_uv.push_back(second_uv_of(bake, v));
    }
    part.first_index = static_cast<std::uint32_t>(indices.size());
    for (const std::uint32_t index : own) indices.push_back(first_vertex + index);
    part.mesh = fmt::format("LOD{}", number);
    part.material = {
        .double_sided = part.material.double_sided, .unlit = part.material.unlit, .name = part.material.name};
    parts.push_back(std::move(part));
  };
  for (std::size_t number = 1; number < bake.levels.size(); ++number) {
    for (const SlabbedMesh& mesh : meshes) {
      for (const SlabbedPart& one : mesh.lods[number].parts) add(number, mesh, one.part);
    }
  }
  return anim::write_glb(still_model({}, vertices, std::move(indices), parts, true), second_uv);
}

}  // namespace

void export_lods(const Bake& bake, io::Json& manifest, Export& result) {
  // In the order of the full mesh's file.
  std::vector<anim::Material> materials;
  for (const anim::Part& part : bake.levels[0].parts) {
    if (std::find(materials.begin(), materials.end(), part.material) == materials.end())
      materials.push_back(part.material);
  }
  const auto number_of = [&](anim::Material material) {
    auto found = std::find(materials.begin(), materials.end(), material);
    material.double_sided = true;
    if (found == materials.end()) found = std::find(materials.begin(), materials.end(), material);
    return found == materials.end() ? io::Json() : io::Json(found - materials.begin());
  };
  manifest["lod_mesh"] = lods_file;
  const auto meshes = std::make_shared<std::vector<SlabbedMesh>>(cut_by_role(bake));
  for (std::size_t lod = 1; lod < bake.levels.size(); ++lod) {
    io::Json entry = {{"error", bake.levels[lod].error}, {"materials", io::Json::array()}};
    for (const SlabbedMesh& mesh : *meshes) {
      for (const auto& [part, ends] : mesh.lods[lod].parts) {
        entry["materials"].push_back(number_of(part.material));
        if (!bake.outfits.empty()) entry["meshes"].push_back(part.mesh);
        if (bake.has_team_parts()) entry["team"].push_back(part.team);
      }
    }
    manifest["lods"].push_back(std::move(entry));
  }
  result.files.emplace_back([&bake, meshes] {
    return io::OutputFile{std::string(lods_file), write_lods(bake, *meshes)};
  });
}

}  // namespace zoetrope::vat
