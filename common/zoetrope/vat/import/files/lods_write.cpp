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

io::Bytes write_lods(const Bake& bake, const SlabbedMesh& mesh) {
  std::vector<BakedVertex> vertices;
  std::vector<glm::vec2> second_uv;
  std::vector<std::uint32_t> indices;
  std::vector<anim::Part> parts;
  for (std::size_t number = 1; number < bake.levels.size(); ++number) {
    const Level& lod = bake.levels[number];
    for (auto [part, ends] : mesh.lods[number].parts) {
      const auto first = mesh.indices.begin() + part.first_index;
      std::vector<std::uint32_t> own(first, first + part.index_count);
      const auto first_vertex = static_cast<std::uint32_t>(vertices.size());
      for (const std::uint32_t v : anim::renumber(own)) {
        BakedVertex& vertex = vertices.emplace_back(bake.vertices[v]);
        if (lod.painted && takes_paint(part.material)) vertex.color = {glm::u16vec3(vertex.paint), 65535};
        second_uv.push_back(second_uv_of(bake, v));
      }
      part.first_index = static_cast<std::uint32_t>(indices.size());
      for (const std::uint32_t index : own) indices.push_back(first_vertex + index);
      part.mesh = fmt::format("LOD{}", number);
      part.material = {.double_sided = part.material.double_sided,
                       .unlit = part.material.unlit,
                       .name = part.material.name};
      parts.push_back(std::move(part));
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
  manifest["lod_mesh"] = lods_file;
  const auto mesh =
      std::make_shared<SlabbedMesh>(cut_into_slabs(bake, choose_key_poses(bake, most_key_poses)));
  for (std::size_t lod = 1; lod < bake.levels.size(); ++lod) {
    io::Json numbers = io::Json::array();
    for (const auto& [part, ends] : mesh->lods[lod].parts) {
      anim::Material two_sided = part.material;
      two_sided.double_sided = true;
      auto found = std::find(materials.begin(), materials.end(), part.material);
      if (found == materials.end()) found = std::find(materials.begin(), materials.end(), two_sided);
      numbers.push_back(found == materials.end() ? io::Json() : io::Json(found - materials.begin()));
    }
    manifest["lods"].push_back({{"error", bake.levels[lod].error}, {"materials", numbers}});
  }
  result.files.emplace_back([&bake, mesh] {
    return io::OutputFile{std::string(lods_file), write_lods(bake, *mesh)};
  });
}

}  // namespace zoetrope::vat
