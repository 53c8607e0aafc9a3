// What each format of bake provides, and what the two share.
#pragma once

#include "zoetrope/vat/bake_files.hpp"

namespace zoetrope::vat {

struct Export {
  /// Each makes one file. They refer to the bake.
  std::deque<std::function<io::OutputFile()>> files;
  /// For each position track that the files will have when read, a vertex of the bake that moves with it.
  std::vector<std::uint32_t> track_vertices;
  std::uint64_t texture_bytes = 0;
};

inline constexpr std::string_view own_manifest = "bake.json";
inline constexpr std::string_view vertices_file = "vertices.bin";
inline constexpr std::string_view lods_file = "mesh_lods.glb";
inline constexpr std::string_view bones_file = "bones.bin";
Export export_own(const Bake& bake);
Bake read_own(const io::FileSource& files, const std::string& manifest, io::Warnings& warnings);

inline constexpr std::string_view openvat_manifest_ending = "-remap_info.json";
Export export_openvat(const Bake& bake);
Bake read_openvat(const io::FileSource& files, const std::string& manifest, io::Warnings& warnings);

/// A still model of these vertices and triangles. With `named_meshes` it has a node
/// for each; without, one node, and one part for each material.
anim::Model still_model(std::vector<io::Image> images, std::span<const BakedVertex> vertices,
                        std::vector<std::uint32_t> indices, std::span<const anim::Part> parts,
                        bool named_meshes = false);

/// A bake with the mesh of a file and no tracks or clips. `second_uv` gets its last set of texture
/// coordinates.
Bake read_mesh(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
               std::vector<glm::vec2>& second_uv);

}  // namespace zoetrope::vat
