// The decoders that stand on large libraries. Each turns a file's bytes into an archive of plain data, so
// that it can run apart from the program: on a page as a module that is fetched when needed, and natively in
// a process of its own where a damaged file may crash it.
#pragma once

#include "zoetrope/anim/decoders/archive.hpp"
#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

struct DracoAttribute {
  std::uint32_t id = 0;
  float largest_code = 1;  ///< To divide by, if the glTF accessor says that the values are normalised.
  std::vector<float> values;
};

struct DracoMesh {
  std::string fault;
  std::vector<std::uint32_t> indices;
  std::vector<DracoAttribute> attributes;
};

struct FbxTexture {
  std::string path;
  io::Bytes embedded;
};

struct FbxScene {
  std::string fault;
  Model model;  ///< In metres and y up. It has no images yet: its materials count among the textures.
  std::vector<FbxTexture> textures;
};

io::Bytes decode_draco_mesh(io::ByteView compressed);
io::Bytes decode_fbx_scene(io::ByteView file);

enum class Decoder { draco, fbx };

/// False in a build without its library, and on a page that could not fetch it.
bool has_decoder(Decoder decoder);

/// What its function above returns; nothing if it crashed.
io::Bytes run_decoder(Decoder decoder, io::ByteView input);

inline auto fields_of(DracoAttribute& v) { return std::tie(v.id, v.largest_code, v.values); }
inline auto fields_of(DracoMesh& v) { return std::tie(v.fault, v.indices, v.attributes); }
inline auto fields_of(FbxTexture& v) { return std::tie(v.path, v.embedded); }
inline auto fields_of(FbxScene& v) { return std::tie(v.fault, v.model, v.textures); }
inline auto fields_of(Node& v) { return std::tie(v.name, v.parent, v.rest); }
inline auto fields_of(Material& v) {
  return std::tie(v.color, v.image, v.alpha_cutoff, v.double_sided, v.wrap_u, v.wrap_v, v.maps, v.name);
}
inline auto fields_of(Part& v) { return std::tie(v.first_index, v.index_count, v.material, v.flat, v.mesh); }
inline auto fields_of(Channel& v) { return std::tie(v.path, v.target, v.width, v.times_s, v.values); }
inline auto fields_of(Clip& v) { return std::tie(v.name, v.duration_s, v.channels); }
inline auto fields_of(Model& v) {
  return std::tie(v.nodes, v.joints, v.rest_weights, v.vertices, v.influences.items, v.influences.ends,
                  v.morphs.items, v.morphs.ends, v.indices, v.parts, v.clips);
}

}  // namespace zoetrope::anim
