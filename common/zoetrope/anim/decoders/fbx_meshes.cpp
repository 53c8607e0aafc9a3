// Meshes, skins, morph targets and materials.
#include <algorithm>
#include <unordered_map>

#include "zoetrope/anim/decoders/fbx.hpp"

namespace zoetrope::anim {
namespace {

/// The four heaviest, which is what FBX2glTF and three.js keep, in that order and summing to 1.
void normalise_weights(std::vector<Influence>& influences, std::uint32_t own_joint) {
  std::erase_if(influences, [](const Influence& one) { return !(one.weight > 0); });
  if (influences.empty()) influences.push_back({own_joint, 1});
  std::stable_sort(influences.begin(), influences.end(),
                   [](const Influence& a, const Influence& b) { return a.weight > b.weight; });
  influences.resize(std::min<std::size_t>(influences.size(), 4));
  float sum = 0;
  for (const Influence& influence : influences) sum += influence.weight;
  for (Influence& influence : influences) influence.weight /= sum;
}

std::vector<Morph> morphs_of(const aiMesh& mesh, unsigned v, int first_weight) {
  std::vector<Morph> morphs;
  for (unsigned i = 0; i < mesh.mNumAnimMeshes; ++i) {
    const aiAnimMesh& target = *mesh.mAnimMeshes[i];
    if (v >= target.mNumVertices) continue;
    const glm::vec3 move = to_glm(target.mVertices[v] - mesh.mVertices[v]);
    const glm::vec3 turn = mesh.HasNormals() && target.HasNormals()
                               ? to_glm(target.mNormals[v] - mesh.mNormals[v])
                               : glm::vec3(0);
    if (move != glm::vec3(0) || glm::length(turn) > 1e-4F) morphs.push_back({first_weight + i, move, turn});
  }
  return morphs;
}

}  // namespace

int FbxConverter::texture_of(const aiMaterial& material, std::initializer_list<aiTextureType> kinds) {
  aiString path;
  if (std::none_of(kinds.begin(), kinds.end(),
                   [&](aiTextureType kind) { return material.GetTexture(kind, 0, &path) == AI_SUCCESS; }) ||
      path.length == 0)
    return -1;
  std::vector<FbxTexture>& textures = result_.textures;
  const auto known = std::find_if(textures.begin(), textures.end(),
                                  [&](const FbxTexture& one) { return one.path == path.C_Str(); });
  if (known != textures.end()) return static_cast<int>(known - textures.begin());
  FbxTexture& texture = textures.emplace_back(FbxTexture{path.C_Str()});
  if (const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str());
      embedded != nullptr && embedded->mHeight == 0) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(embedded->pcData);
    texture.embedded.assign(first, first + embedded->mWidth);
  }
  return static_cast<int>(textures.size()) - 1;
}

Material FbxConverter::material_of(const aiMaterial& material) {
  aiColor3D color(1, 1, 1);
  material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
  aiString name;
  material.Get(AI_MATKEY_NAME, name);
  Material result{.color = {color.r, color.g, color.b, 1},
                  .image = texture_of(material, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
                  .alpha_cutoff = material.GetTextureCount(aiTextureType_OPACITY) > 0 ? 0.5F : 0,
                  .name = name.C_Str()};
  result.maps.normal = texture_of(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
  result.maps.emission = texture_of(material, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
  return result;
}

void FbxConverter::add_mesh(const aiMesh& mesh, int node, Weights weights) {
  const auto own_joint = static_cast<std::uint32_t>(model_.joints.size());
  model_.joints.push_back({node});
  std::vector<std::vector<Influence>> influences(mesh.mNumVertices);
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const auto joint = static_cast<std::uint32_t>(model_.joints.size());
    const auto found = nodes_.find(bone->mName.C_Str());
    if (found == nodes_.end() || bone->mNumWeights == 0) continue;
    model_.joints.push_back({found->second, to_glm(bone->mOffsetMatrix)});
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
      influences.at(weight.mVertexId).push_back({joint, weight.mWeight});
  }

  for (std::vector<Influence>& own : influences) normalise_weights(own, own_joint);

  Part part{static_cast<std::uint32_t>(model_.indices.size()), 0,
            material_of(*scene_.mMaterials[mesh.mMaterialIndex]), !mesh.HasNormals(),
            model_.nodes[node].name};
  // Assimp gives each corner of each polygon a vertex of its own.
  std::unordered_map<std::string, std::uint32_t> distinct;
  const auto add_corner = [&](unsigned v) {
    if (v >= mesh.mNumVertices) throw std::out_of_range("a corner is no vertex");
    Vertex vertex{to_glm(mesh.mVertices[v]), part.flat ? glm::vec3(0) : to_glm(mesh.mNormals[v])};
    if (mesh.HasTextureCoords(0)) vertex.uv = {mesh.mTextureCoords[0][v].x, 1 - mesh.mTextureCoords[0][v].y};
    // Beside a texture, vertex colours are mostly masks for some engine's shader.
    if (mesh.HasVertexColors(0) && part.material.image < 0)
      vertex.color = {glm::make_vec3(&mesh.mColors[0][v].r), 1};
    const std::vector<Morph> morphs = morphs_of(mesh, v, weights.first);
    std::string key(io::as_text(io::bytes_of(std::span(&vertex, 1))));
    key.append(io::as_text(io::bytes_of(influences[v]))).append(io::as_text(io::bytes_of(morphs)));
    const auto [entry, added] = distinct.try_emplace(std::move(key), model_.vertices.size());
    model_.indices.push_back(entry->second);
    if (!added) return;
    model_.vertices.push_back(vertex);
    model_.influences.items.insert(model_.influences.items.end(), influences[v].begin(), influences[v].end());
    model_.influences.end_vertex();
    model_.morphs.items.insert(model_.morphs.items.end(), morphs.begin(), morphs.end());
    model_.morphs.end_vertex();
  };
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == 3) std::for_each_n(face.mIndices, 3, add_corner);
  }
  part.index_count = static_cast<std::uint32_t>(model_.indices.size()) - part.first_index;
  if (part.index_count > 0) model_.parts.push_back(std::move(part));
}

void FbxConverter::add_meshes(int node) {
  const aiNode& holder = *chains_[node].back();
  const std::span numbers(holder.mMeshes, holder.mNumMeshes);
  // A mesh of several materials comes in pieces, which share its morph targets.
  Weights weights{static_cast<int>(model_.rest_weights.size())};
  for (const unsigned number : numbers)
    weights.count = std::max(weights.count, scene_.mMeshes[number]->mNumAnimMeshes);
  model_.rest_weights.resize(weights.first + weights.count);
  weights_[model_.nodes[node].name] = weights;
  for (const unsigned number : numbers) add_mesh(*scene_.mMeshes[number], node, weights);
}

}  // namespace zoetrope::anim
