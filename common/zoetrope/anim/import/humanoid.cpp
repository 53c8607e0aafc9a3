#include "zoetrope/anim/import/humanoid.hpp"

#include <cmath>
#include <map>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/borrow.hpp"
#include "zoetrope/anim/pose.hpp"

namespace zoetrope::anim {

namespace {

/// From a node's space and its parent's to that of a model that faces +z, at rest.
struct RestFrames {
  RestFrames(const Model& model, const Pose& rest, const gltf::Hints& hints, int node) {
    const glm::mat4 front = glm::mat4_cast(rotation_to_front(hints.forward.value_or(Forward::plus_z)));
    own = front * rest.nodes()[node];
    above = model.nodes[node].parent < 0 ? front : front * rest.nodes()[model.nodes[node].parent];
  }

  glm::mat4 own{};
  glm::mat4 above{};
};

glm::quat rotation_in(const glm::mat4& matrix) { return decomposed(matrix).rotation; }

/// As a plain name.
std::string mixamo_name(const std::string& bone) {
  static const std::map<std::string, std::string> others = {
      {"chest", "spine1"},   {"upperchest", "spine2"}, {"upperarm", "arm"}, {"lowerarm", "forearm"},
      {"upperleg", "upleg"}, {"lowerleg", "leg"},      {"toes", "toebase"}};
  const std::string side = bone.starts_with("left") ? "left" : bone.starts_with("right") ? "right" : "";
  const std::string rest = bone.substr(side.size());
  for (const auto& [joint, number] : {std::pair{"proximal", '1'}, {"intermediate", '2'}, {"distal", '3'}}) {
    const std::string finger = rest.substr(0, rest.find(joint));
    if (finger != rest && finger != "thumb")
      return side + "hand" + (finger == "little" ? "pinky" : finger) + number;
  }
  return side + (others.contains(rest) ? others.at(rest) : rest);
}

}  // namespace

void guess_humanoid(const Model& model, const gltf::Hints& ours, const Model& lender, gltf::Hints& theirs) {
  if (ours.humanoid.empty() || !theirs.humanoid.empty()) return;
  std::map<std::string, int> nodes;
  for (int node = 0; node < static_cast<int>(lender.nodes.size()); ++node) {
    std::string name = plain_name(lender.nodes[node].name);
    if (constexpr std::string_view prefix = "mixamorig"; name.starts_with(prefix))
      name.erase(0, prefix.size());
    nodes.emplace(name, node);
  }
  bool differs = false;
  for (const auto& [bone, own] : ours.humanoid) {
    auto found = nodes.find(plain_name(bone));
    if (found == nodes.end()) found = nodes.find(mixamo_name(plain_name(bone)));
    if (found == nodes.end()) continue;
    theirs.humanoid[bone] = found->second;
    differs = differs || plain_name(model.nodes[own].name) != plain_name(lender.nodes[found->second].name);
  }
  if (!differs) theirs.humanoid.clear();
}

std::vector<Clip> retarget_clips(Model& model, const gltf::Hints& ours, const Model& lender,
                                 const gltf::Hints& theirs) {
  std::map<int, std::string> bones;
  for (const auto& [name, node] : theirs.humanoid) {
    if (ours.humanoid.contains(name)) bones[node] = name;
  }
  const Pose our_rest(model);
  const Pose their_rest(lender);
  std::vector<Clip> clips;
  for (const Clip& clip : lender.clips) {
    Clip own{clip.name, clip.duration_s};
    for (Channel channel : clip.channels) {
      const auto bone = bones.find(channel.target);
      const bool rotates = channel.path == Channel::Path::rotation;
      if (bone == bones.end() ||
          !(rotates || (channel.path == Channel::Path::translation && bone->second == "hips")))
        continue;
      const RestFrames from(lender, their_rest, theirs, channel.target);
      channel.target = ours.humanoid.at(bone->second);
      const RestFrames to(model, our_rest, ours, channel.target);
      split_matrix(model.nodes[channel.target]);

      const glm::quat before = glm::conjugate(rotation_in(to.above)) * rotation_in(from.above);
      const glm::quat after = glm::conjugate(rotation_in(from.own)) * rotation_in(to.own);
      const float heights = to.own[3].y / from.own[3].y;
      const glm::mat4 placing = glm::inverse(to.above) *
                                glm::scale(glm::mat4(1), glm::vec3(std::isnormal(heights) ? heights : 1)) *
                                from.above;
      int count = 0;
      change_values(channel, [&](glm::vec4 value) {
        value.w = rotates                                                                      ? value.w
                  : channel.interpolation != Channel::Interpolation::cubic || count++ % 3 == 1 ? 1
                                                                                               : 0;
        return rotates ? xyzw(before * from_xyzw(value) * after) : placing * value;
      });
      own.channels.push_back(std::move(channel));
    }
    if (!own.channels.empty()) clips.push_back(std::move(own));
  }
  return clips;
}

}  // namespace zoetrope::anim
