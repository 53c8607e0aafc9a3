// From Assimp's scene to ours. Its parts are defined in fbx_nodes.cpp and fbx_meshes.cpp.
#pragma once

#include <map>

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/decoders/decoders.hpp"

namespace zoetrope::anim {

inline glm::vec3 to_glm(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline glm::mat4 to_glm(const aiMatrix4x4& m) { return glm::transpose(glm::make_mat4(&m.a1)); }

class FbxConverter {
 public:
  explicit FbxConverter(const aiScene& scene) : scene_(scene) {}

  FbxScene convert() &&;

 private:
  struct Weights {
    int first = 0;
    unsigned count = 0;
  };

  void add_nodes();
  void add_meshes(int node);
  void add_mesh(const aiMesh& mesh, int node, Weights weights);
  Material material_of(const aiMaterial& material);
  int texture_of(const aiMaterial& material, std::initializer_list<aiTextureType> kinds);
  void add_clip(const aiAnimation& animation);
  void add_morph_channels(const aiMeshMorphAnim& keys, double ticks_per_s, Clip& clip);

  const aiScene& scene_;
  FbxScene result_;
  Model& model_ = result_.model;
  /// For each of our nodes, those of Assimp that it stands for: it splits a node's pivots off as nodes above
  /// it.
  std::vector<std::vector<const aiNode*>> chains_;
  std::map<std::string, int> nodes_;
  std::map<std::string, Weights> weights_;  ///< By the node's name.
};

}  // namespace zoetrope::anim
