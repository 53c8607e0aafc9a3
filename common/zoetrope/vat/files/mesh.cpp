// The static mesh of a bake, as both formats keep it: a glTF file with a second set of texture coordinates.
#include "zoetrope/anim/gltf.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/weld.hpp"
#include "zoetrope/vat/files/formats.hpp"

namespace zoetrope::vat {

anim::Model still_model(const Bake& bake, std::span<const BakedVertex> vertices,
                        std::vector<std::uint32_t> indices, std::vector<anim::Part> parts) {
  anim::Model model{.nodes = {{"baked"}},
                    .joints = {{}},
                    .indices = std::move(indices),
                    .parts = std::move(parts),
                    .images = bake.images};
  for (const BakedVertex& vertex : vertices) {
    model.vertices.push_back({vertex.position, vertex.normal, vertex.uv, glm::vec4(vertex.color) / 65535.0F});
    model.influences.items.push_back({0, 1});
    model.influences.end_vertex();
    model.morphs.end_vertex();
  }
  return model;
}

Bake read_mesh(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
               std::vector<glm::vec2>& second_uv) {
  anim::Model model = anim::read_gltf(files, path, warnings, &second_uv);
  if (second_uv.size() != model.vertices.size())
    throw io::Error(path, "lacks the TEXCOORD_1 that finds each vertex in the bake");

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

void measure_bounds(const Bake& bake, BakedClip& clip) {
  clip.bounds = {};
  for (int row = 0; row < clip.rows(); ++row) {
    for (const BakedVertex& vertex : bake.vertices) clip.bounds.add(bake.position(clip, {row}, vertex));
  }
}

}  // namespace zoetrope::vat
