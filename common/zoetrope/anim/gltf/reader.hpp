// Builds a Model from a Document. Its parts are defined in read_scene.cpp, read_meshes.cpp,
// read_materials.cpp and read_clips.cpp.
#pragma once

#include <tuple>

#include "zoetrope/anim/gltf/document.hpp"
#include "zoetrope/anim/gltf/read.hpp"

namespace zoetrope::anim::gltf {

/// How a material finds its texture coordinates.
struct Look {
  Material material;
  int uv_set = 0;
  glm::mat3 uv_transform{1};
  bool textured = false;  ///< A texture has decided the two above, and the sampler.
};

/// One node's use of a mesh.
struct Placement {
  std::uint32_t own_joint = 0;  ///< Follows the node: for primitives without a skin.
  std::uint32_t first_joint = 0;
  std::uint32_t joint_count = 0;
  std::uint32_t first_weight = 0;
  std::uint32_t weight_count = 0;
  std::string name;
};

/// A primitive's accessors, each with a value for every vertex, or empty.
struct Streams {
  std::size_t count = 0;
  Numbers positions, normals, uvs, colors, second_uvs;
  std::vector<std::pair<Numbers, Numbers>> influences;  ///< Joints and weights.
  std::vector<std::pair<Numbers, Numbers>> targets;     ///< Positions and normals.
  std::vector<double> compressed_indices;
};

class Reader {
 public:
  Reader(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
         const ReadOptions& options)
      : document_(files, path, options.decoders, warnings), warnings_(warnings), options_(options) {}

  Model read() &&;

 private:
  std::vector<int> read_hierarchy();
  std::vector<int> nodes_in_scene(const std::vector<int>& order);
  Placement place(const io::JsonField& node, int model_node);
  void read_mesh(const io::JsonField& node, int number);
  std::vector<int> add_instances(const io::JsonField& attributes, int model_node);
  const Streams& streams_of(const io::JsonField& primitive, const Look& look, bool skinned);
  void read_primitive(const io::JsonField& primitive, const Placement& placement);
  const Look& look_of(const io::JsonField& material_reference);
  int image_of(const io::JsonField& texture);
  int use_texture(const io::JsonField& use, const char* role, Look& look);
  void read_maps(const io::JsonField& material, Look& look);
  void read_transmission(const io::JsonField& extension, Look& look);

  std::optional<Channel> blank_channel(const io::JsonField& target);
  Clip read_clip(const io::JsonField& animation, std::size_t number);
  void read_clips();

  Hints read_hints();
  void warn(std::string_view cause) { io::warn(warnings_, document_.path(), cause); }

  Document document_;
  io::Warnings& warnings_;
  ReadOptions options_;
  Model model_;

  // By their index in the file.
  std::vector<int> model_nodes_;
  std::map<int, Placement> placements_;
  std::map<int, std::uint32_t> skins_first_joint_;
  std::map<int, Look> looks_;
  std::map<int, int> model_images_;

  // For primitives that share their vertices.
  std::map<int, int> uses_of_positions_;    ///< By accessor.
  std::map<std::string, Streams> streams_;  ///< Keyed by the accessors that they are read from.
  /// The model's vertex for each in the streams, by those, the material and the placement's own joint.
  std::map<std::tuple<const Streams*, const Look*, std::uint32_t>, std::map<std::uint32_t, std::uint32_t>>
      shared_;
};

}  // namespace zoetrope::anim::gltf
