// The static mesh of a bake, as both formats keep it: a glTF file with a second set of texture coordinates.
#include <map>

#include "zoetrope/anim/gltf/read.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/weld.hpp"
#include "zoetrope/vat/files/formats.hpp"

namespace zoetrope::vat {

anim::Model still_model(std::vector<io::Image> images, std::span<const BakedVertex> vertices,
                        std::vector<std::uint32_t> indices, std::span<const anim::Part> parts,
                        bool named_meshes) {
  anim::Model model{.indices = std::move(indices), .images = std::move(images)};
  std::vector<std::uint32_t> joints(vertices.size());
  std::map<std::string, std::uint32_t> nodes;
  for (const anim::Part& part : parts) {
    const auto [node, added] = nodes.try_emplace(named_meshes ? part.mesh : "baked", nodes.size());
    if (added) {
      model.nodes.push_back({node->first});
      model.joints.push_back({static_cast<int>(node->second)});
    }
    for (const std::uint32_t v : std::span(model.indices).subspan(part.first_index, part.index_count))
      joints[v] = node->second;
    if (!named_meshes && !model.parts.empty() && model.parts.back().material == part.material &&
        model.parts.back().flat == part.flat) {
      model.parts.back().index_count += part.index_count;
    } else {
      model.parts.push_back(part);
    }
  }
  for (const BakedVertex& vertex : vertices) {
    model.influences.items.push_back({joints[model.vertices.size()], 1});
    model.vertices.push_back({vertex.position, vertex.normal, vertex.uv, glm::vec4(vertex.color) / 65535.0F});
    model.influences.end_vertex();
    model.morphs.end_vertex();
  }
  return model;
}

Bake read_mesh(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
               std::vector<glm::vec2>& second_uv) {
  anim::Model model =
      anim::gltf::read(files, path, warnings, {.second_uv = &second_uv, .from_last_set = true});
  if (second_uv.size() != model.vertices.size())
    throw io::Error(path,
                    "lacks the texture coordinates, such as TEXCOORD_1, that find each vertex in the bake");

  Bake bake{.name = path};
  const anim::Pose rest(model);
  for (std::uint32_t v = 0; v < model.vertices.size(); ++v) {
    bake.vertices.push_back(
        {rest.position(v), rest.normal(v), model.vertices[v].uv, pack_color(model.vertices[v].color)});
    bake.source_vertices.push_back(v);
  }
  bake.indices = std::move(model.indices);
  bake.levels = {{std::move(model.parts)}};
  bake.images = std::move(model.images);
  return bake;
}

}  // namespace zoetrope::vat
