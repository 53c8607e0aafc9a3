// Our own format, which docs/crowd-formats.md describes. own.cpp reads the manifest and the tracks, mesh.cpp
// the mesh and its LODs, skeleton.cpp the bones, and frames.cpp a mesh for each frame. All throw io::Error.
#pragma once

#include <array>

#include "zoetrope/anim/gltf/read.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

inline constexpr const char* own_format = "zoetrope-vat";
inline constexpr std::string_view own_manifest = "bake.json";
inline constexpr std::string_view vertices_file = "vertices.bin";
inline constexpr std::string_view lods_file = "mesh_lods.glb";
inline constexpr std::string_view bones_file = "bones.bin";
inline constexpr std::string_view frames_file = "frames.bin";

inline constexpr std::array<std::string_view, 3> stepping_names = {"linear", "hold", "split"};

/// An entry of vertices.bin.
struct VertexEntry {
  std::int32_t position_track;
  std::int32_t normal_track;
  BoneWeights bones;
};

static_assert(sizeof(VertexEntry) == 40);

/// TEXCOORD_1 counts entries along lines of this length, so that both numbers stay exact in any importer.
inline constexpr std::size_t entries_in_line = 2048;

Bake read_own(const io::FileSource& files, const std::string& manifest, const anim::gltf::Decoders& decoders,
              io::Warnings& warnings);

/// A bake's mesh, with no tracks or clips yet.
struct MeshFile {
  Bake bake;
  std::vector<glm::vec2> second_uv;         ///< Each vertex's last set of texture coordinates.
  std::map<int, anim::Material> materials;  ///< By their index in the file.
};

MeshFile read_mesh(const io::FileSource& files, const std::string& path, const anim::gltf::Decoders& decoders,
                   io::Warnings& warnings);

/// Adds the LODs that the manifest lists. If it throws, nothing has changed.
void read_lods(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
               const anim::gltf::Decoders& decoders, MeshFile& mesh, io::Warnings& warnings);

/// The bake has its clips already.
void read_bones(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
                Bake& bake);

/// The bake has its bones and LODs already.
void read_occluders(const io::JsonField& lods, Bake& bake);

/// Version 2's tracks and weights. The bones come first.
void read_vertex_table(const io::FileSource& files, const std::string& path,
                       std::span<const glm::vec2> entries, Bake& bake);

/// Version 3's meshes. The bake has its materials and its clip already.
void read_frames(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
                 Bake& bake);

Stepping read_stepping(const io::JsonField& field);
glm::vec3 read_vec3(const io::JsonField& field);

}  // namespace zoetrope::vat
