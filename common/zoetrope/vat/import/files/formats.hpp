// Writing each format of bake, and reading OpenVAT.
#pragma once

#include "zoetrope/vat/files/own.hpp"
#include "zoetrope/vat/import/files/bake_writer.hpp"

namespace zoetrope::vat {

/// The bake among the inputs, in either format; nothing if there is none. Of
/// several it is the newest, with a warning. Throws io::Error.
std::optional<Bake> read_bake(const io::Inputs& inputs, io::Warnings& warnings);

struct Export {
  /// Each makes one file. They refer to the bake.
  std::deque<std::function<io::OutputFile()>> files;
  /// For each position track that the files will have when read, a vertex of the bake that moves with it.
  std::vector<std::uint32_t> track_vertices;
  std::uint64_t texture_bytes = 0;
};

Export export_own(const Bake& bake);
void export_lods(const Bake& bake, io::Json& manifest, Export& result);
/// A vertex's TEXCOORD_1: its tracks in version 1, and its entry of the vertex table in version 2.
glm::vec2 second_uv_of(const Bake& bake, std::size_t vertex);

inline constexpr std::string_view openvat_manifest_ending = "-remap_info.json";
Export export_openvat(const Bake& bake);
Bake read_openvat(const io::FileSource& files, const std::string& manifest, io::Warnings& warnings);

/// A still model of these vertices and triangles. With `named_meshes` it has a node
/// for each; without, one node, and one part for each material.
anim::Model still_model(std::vector<io::Image> images, std::span<const BakedVertex> vertices,
                        std::vector<std::uint32_t> indices, std::span<const anim::Part> parts,
                        bool named_meshes = false);

}  // namespace zoetrope::vat
