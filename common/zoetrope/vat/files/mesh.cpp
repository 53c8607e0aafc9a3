// The static mesh of a bake and of its LODs: glTF files with a second set of texture coordinates.
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/files/own.hpp"

namespace zoetrope::vat {

MeshFile read_mesh(const io::FileSource& files, const std::string& path, const anim::gltf::Decoders& decoders,
                   io::Warnings& warnings) {
  MeshFile mesh{{.name = path}};
  anim::Model model =
      anim::gltf::read(files, path, warnings,
                       {.decoders = decoders, .second_uv = &mesh.second_uv, .materials = &mesh.materials});
  if (mesh.second_uv.size() != model.vertices.size())
    throw io::Error(path,
                    "lacks the texture coordinates, such as TEXCOORD_1, that find each vertex in the bake");

  Bake& bake = mesh.bake;
  const anim::Pose rest(model);
  for (std::uint32_t v = 0; v < model.vertices.size(); ++v) {
    bake.vertices.push_back(
        {rest.position(v), rest.normal(v), model.vertices[v].uv, pack_color(model.vertices[v].color)});
    bake.source_vertices.push_back(v);
  }
  bake.indices = std::move(model.indices);
  bake.levels = {{std::move(model.parts)}};
  bake.images = std::move(model.images);
  bake.forward = model.forward;
  return mesh;
}

void read_lods(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
               const anim::gltf::Decoders& decoders, MeshFile& mesh, io::Warnings& warnings) {
  const std::string path = files.locate(manifest, root["lod_mesh"].text());
  const MeshFile file = read_mesh(files, path, decoders, warnings);
  const std::vector<anim::Part>& parts = file.bake.levels[0].parts;
  Bake& bake = mesh.bake;

  std::vector<Level> lods = bake.levels;
  std::size_t taken = 0;
  for (const io::JsonField& entry : root["lods"].items()) {
    Level lod{.error = static_cast<float>(entry["error"].number(lods.back().error, 1e30))};
    for (const io::JsonField& number : entry["materials"].items()) {
      if (taken == parts.size()) throw io::Error(path, "has fewer primitives than the manifest lists");
      anim::Part& part = lod.parts.emplace_back(parts[taken++]);
      part.first_index += static_cast<std::uint32_t>(bake.indices.size());
      // A painted part has its colours in its vertices.
      part.material = {.double_sided = part.material.double_sided, .unlit = part.material.unlit};
      if (number.json().is_null()) continue;
      const auto material = mesh.materials.find(number.integer(0));
      if (material == mesh.materials.end()) number.fail("is not a material of the mesh");
      part.material = material->second;
    }
    const std::vector<io::JsonField> meshes = entry["meshes"].items();
    const std::vector<io::JsonField> team = entry["team"].items();
    for (std::size_t i = 0; i < lod.parts.size(); ++i) {
      if (i < meshes.size()) lod.parts[i].mesh = meshes[i].text();
      lod.parts[i].team = i < team.size() && team[i].boolean();
    }
    if (lod.parts.empty()) entry["materials"].fail("must list the LOD's primitives");
    lods.push_back(std::move(lod));
  }
  if (taken != parts.size()) throw io::Error(path, "has more primitives than the manifest lists");

  const auto first_vertex = static_cast<std::uint32_t>(bake.vertices.size());
  for (const std::uint32_t index : file.bake.indices) bake.indices.push_back(first_vertex + index);
  bake.vertices.insert(bake.vertices.end(), file.bake.vertices.begin(), file.bake.vertices.end());
  mesh.second_uv.insert(mesh.second_uv.end(), file.second_uv.begin(), file.second_uv.end());
  bake.levels = std::move(lods);
}

}  // namespace zoetrope::vat
