// The hierarchy and the clips.
#include <algorithm>
#include <set>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include "zoetrope/anim/decoders/fbx.hpp"
#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"

namespace zoetrope::anim {
namespace {

bool is_pivot(const aiNode& node) {
  return std::string_view(node.mName.C_Str()).find("_$AssimpFbx$_") != std::string_view::npos;
}

/// To metres, with y up and z to the front.
glm::mat4 from_file_space(const aiScene& scene) {
  const auto setting = [&](const std::string& key, auto value) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, value);
    return value;
  };
  const double centimetres = setting("UnitScaleFactor", double{setting("UnitScaleFactor", 1.0F)});
  glm::mat3 axes(0);
  int ours = 0;
  for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    axes[std::clamp(setting(axis, std::int32_t{ours}), 0, 2)][ours] =
        setting(axis + "Sign", std::int32_t{1}) < 0 ? -1 : 1;
    ++ours;
  }
  return (glm::determinant(axes) != 0 ? axes : glm::mat3(1)) * static_cast<float>(centimetres / 100);
}

/// One of Assimp's nodes in one clip.
struct Motion {
  std::array<Channel, 3> channels;  ///< Empty where it stands still.
  glm::mat4 rest{1};

  Motion(const aiNode& node, const aiNodeAnim* keys, double ticks_per_s)
      : rest(to_glm(node.mTransformation)) {
    if (keys == nullptr) return;
    const auto add = [&](Channel& channel, double ticks, std::initializer_list<float> value) {
      const auto time_s = static_cast<float>(ticks / ticks_per_s);
      if (!std::isfinite(time_s) || (!channel.times_s.empty() && time_s <= channel.times_s.back())) return;
      channel.times_s.push_back(time_s);
      channel.values.insert(channel.values.end(), value);
    };
    channels[1] = {Channel::Path::rotation, 0, 4};
    for (const aiVectorKey& key : std::span(keys->mPositionKeys, keys->mNumPositionKeys))
      add(channels[0], key.mTime, {key.mValue.x, key.mValue.y, key.mValue.z});
    for (const aiQuatKey& key : std::span(keys->mRotationKeys, keys->mNumRotationKeys))
      add(channels[1], key.mTime, {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
    for (const aiVectorKey& key : std::span(keys->mScalingKeys, keys->mNumScalingKeys))
      add(channels[2], key.mTime, {key.mValue.x, key.mValue.y, key.mValue.z});
  }

  glm::mat4 at(float time_s) const {
    Transform transform = decomposed(rest);
    glm::vec4 turn(transform.rotation.x, transform.rotation.y, transform.rotation.z, transform.rotation.w);
    const std::array values = {&transform.translation[0], &turn[0], &transform.scale[0]};
    for (int i = 0; i < 3; ++i) {
      if (!channels[i].times_s.empty()) sample(channels[i], time_s, values[i]);
    }
    transform.rotation = glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z));
    return transform.matrix();
  }
};

/// Samples the product of the chain's transforms, at every key of any of its links. A channel that never
/// changes keeps one key.
void add_channels(std::span<const Motion> chain, bool has_pivots, int node, Clip& clip) {
  std::set<float> times_s;
  for (const Motion& link : chain) {
    for (const Channel& channel : link.channels) {
      for (const float time_s : channel.times_s) times_s.insert(std::clamp(time_s, 0.0F, clip.duration_s));
    }
  }
  if (times_s.empty()) return;
  // About a pivot, the node's own origin moves on an arc.
  const auto frames = static_cast<int>(30 * std::min(clip.duration_s, 3600.0F));
  for (int frame = 1; has_pivots && times_s.size() > 1 && frame < frames; ++frame) {
    const float time_s = static_cast<float>(frame) / 30;
    const auto later = times_s.lower_bound(time_s - 0.02F);
    if (later != times_s.end() && *later > time_s + 0.02F) times_s.insert(time_s);
  }
  std::array<Channel, 3> channels = {
      {{Channel::Path::translation, node}, {Channel::Path::rotation, node, 4}, {Channel::Path::scale, node}}};
  for (const float time_s : times_s) {
    glm::mat4 product(1);
    for (const Motion& link : chain) product *= link.at(time_s);
    const auto [t, r, s] = decomposed(product);
    channels[0].values.insert(channels[0].values.end(), {t.x, t.y, t.z});
    channels[1].values.insert(channels[1].values.end(), {r.x, r.y, r.z, r.w});
    channels[2].values.insert(channels[2].values.end(), {s.x, s.y, s.z});
  }
  for (Channel& channel : channels) {
    channel.times_s.assign(times_s.begin(), times_s.end());
    const auto near = [](float a, float b) { return std::abs(a - b) <= 1e-6F * std::max(std::abs(a), 1.0F); };
    bool still = true;
    for (std::size_t i = 0; i < channel.values.size(); ++i)
      still = still && near(channel.values[i], channel.values[i % channel.width]);
    if (still) {
      channel.times_s.resize(1);
      channel.values.resize(channel.width);
    }
    clip.channels.push_back(std::move(channel));
  }
}

}  // namespace

void FbxConverter::add_nodes() {
  struct Waiting {
    int parent;
    std::vector<const aiNode*> chain;
  };
  std::vector<Waiting> waiting = {{-1, {scene_.mRootNode}}};
  while (!waiting.empty()) {
    Waiting next = std::move(waiting.back());
    waiting.pop_back();
    const aiNode& node = *next.chain.back();
    if (!is_pivot(node)) {
      glm::mat4 product(1);
      for (const aiNode* link : next.chain) product *= to_glm(link->mTransformation);
      // Newer releases of Assimp turn the root themselves.
      model_.nodes.push_back(
          {node.mName.C_Str(), next.parent, decomposed(next.parent < 0 ? from_file_space(scene_) : product)});
      chains_.push_back(std::move(next.chain));
      next = {static_cast<int>(model_.nodes.size()) - 1};
      nodes_.emplace(node.mName.C_Str(), next.parent);
    }
    for (unsigned child = node.mNumChildren; child-- > 0;)
      waiting.emplace_back(next).chain.push_back(node.mChildren[child]);
  }
}

void FbxConverter::add_morph_channels(const aiMeshMorphAnim& keys, double ticks_per_s, Clip& clip) {
  const std::string name = keys.mName.C_Str();  // The node's, a star and a number.
  const Weights weights = weights_[name.substr(0, name.rfind('*'))];
  std::map<unsigned, Channel> channels;
  for (const aiMeshMorphKey& key : std::span(keys.mKeys, keys.mNumKeys)) {
    for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
      if (key.mValues[i] >= weights.count) continue;
      const Channel fresh{Channel::Path::weights, weights.first + static_cast<int>(key.mValues[i]), 1};
      Channel& channel = channels.try_emplace(key.mValues[i], fresh).first->second;
      channel.times_s.push_back(static_cast<float>(key.mTime / ticks_per_s));
      channel.values.push_back(static_cast<float>(key.mWeights[i]));
    }
  }
  for (auto& [target, channel] : channels) clip.channels.push_back(std::move(channel));
}

void FbxConverter::add_clip(const aiAnimation& animation) {
  const double ticks_per_s = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 30;
  Clip clip{animation.mName.C_Str(), std::max(0.0F, static_cast<float>(animation.mDuration / ticks_per_s))};
  std::map<std::string_view, const aiNodeAnim*> keys;
  for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels))
    keys[channel->mNodeName.C_Str()] = channel;

  for (std::size_t node = 1; node < chains_.size(); ++node) {
    std::vector<Motion> chain;
    const std::string& name = model_.nodes[node].name;
    const bool whole = keys[name] != nullptr;
    std::optional<glm::mat4> post_rotation;
    for (const aiNode* link : chains_[node]) {
      // Where a node has only a pre-rotation or a post-rotation, Assimp 5.2 splits the node but not its keys.
      const std::string_view link_name = link->mName.C_Str();
      if (!whole || !link_name.starts_with(name + "_$")) {
        chain.emplace_back(*link, keys[link_name], ticks_per_s);
      } else if (link_name.ends_with("PostRotation")) {
        post_rotation = to_glm(link->mTransformation);
      }
    }
    // Assimp also applies the post-rotation to those keys the wrong way round, which this undoes.
    if (post_rotation) chain.emplace_back(aiNode(), nullptr, 1).rest = *post_rotation * *post_rotation;
    add_channels(chain, !whole, static_cast<int>(node), clip);
  }
  for (const aiMeshMorphAnim* morph :
       std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels))
    add_morph_channels(*morph, ticks_per_s, clip);
  if (!clip.channels.empty()) model_.clips.push_back(std::move(clip));
}

FbxScene FbxConverter::convert() && {
  add_nodes();
  for (std::size_t node = 0; node < chains_.size(); ++node) add_meshes(static_cast<int>(node));
  for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
    add_clip(*animation);
  return std::move(result_);
}

io::Bytes decode_fbx_scene(io::ByteView file) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFileFromMemory(file.data(), file.size(), aiProcess_Triangulate, "fbx");
  if (scene == nullptr || scene->mRootNode == nullptr)
    return to_archive(FbxScene{std::string("Assimp: ") + importer.GetErrorString()});
  return to_archive(FbxConverter(*scene).convert());
}

}  // namespace zoetrope::anim
