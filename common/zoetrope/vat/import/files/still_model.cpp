// The static mesh of a bake, as a model for anim::write_glb.
#include <map>

#include "zoetrope/vat/import/files/formats.hpp"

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

}  // namespace zoetrope::vat
