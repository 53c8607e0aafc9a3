// read_skin, of deformers.hpp.
#include <algorithm>
#include <cmath>

#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/import/fbx/deformers.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

std::vector<float> dual_quaternion_shares(Record skin, std::size_t points) {
  const std::string_view type = skin["SkinningType"].text();
  if (type != "DualQuaternion" && type != "Blend") return {};
  std::vector<float> shares(points, type == "Blend" ? 0 : 1);
  if (type != "Blend") return shares;
  const std::vector<std::int32_t> indices = skin["Indexes"].array<std::int32_t>();
  const std::vector<float> weights = skin["BlendWeights"].array<float>();
  for (std::size_t i = 0; i < std::min(indices.size(), weights.size()); ++i) {
    if (static_cast<std::size_t>(indices[i]) < points && weights[i] > 0)
      shares[indices[i]] = std::min(weights[i], 1.0F);
  }
  return shares;
}

/// A cluster's `Transform` leads from its mesh's node to its bone, as they were when they were bound.
glm::dmat4 bone_from_mesh(const Tree& tree, Record cluster) {
  const std::vector<double> numbers = cluster["Transform"].array<double>();
  if (numbers.size() != 16) throw tree.damaged("a skin has a bone without a bind matrix");
  return glm::make_mat4(numbers.data());
}

}  // namespace

Skin read_skin(const Document& document, const Object* geometry, std::size_t points, const Joint& own,
               const NodeNumbers& nodes, Model& model, io::Warnings& warnings) {
  const auto warn = [&](const char* cause) { io::warn(warnings, document.path(), cause); };
  const auto add_joint = [&](const Joint& joint) {
    model.joints.push_back(joint);
    io::limits::model_joints.check(model.joints.size() + model.rest_weights.size(), document.path());
    return static_cast<std::uint32_t>(model.joints.size() - 1);
  };
  std::vector<const Object*> skins;
  if (geometry != nullptr) skins = geometry->children("Deformer", "Skin");
  if (skins.size() > 1) warn("a mesh has several skins, and only its first moves it");

  Skin skin;
  std::vector<std::pair<std::uint32_t, Influence>> all;
  for (const Object* cluster : skins.empty() ? skins : skins[0]->children("Deformer", "Cluster")) {
    document.tree().count_numbers(1);
    const std::vector<std::int32_t> indices = cluster->record["Indexes"].array<std::int32_t>();
    const std::vector<float> weights = cluster->record["Weights"].array<float>();
    if (indices.size() != weights.size())
      throw document.tree().damaged("a skin has more points than weights, or fewer");
    if (indices.empty()) continue;
    const auto bone = nodes.find(cluster->child("Model"));
    if (bone == nodes.end()) {
      warn("a skin names a bone that was not exported, and is drawn without it");
      continue;
    }
    if (cluster->record["Mode"].text() == "Additive") warn("an additive skin is played as an ordinary one");
    const std::uint32_t joint = add_joint(
        {bone->second, bone_from_mesh(document.tree(), cluster->record) * glm::dmat4(own.inverse_bind)});
    // A mesh that was edited after it was bound may have weights for points that are gone.
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (static_cast<std::size_t>(indices[i]) < points && weights[i] > 0 && weights[i] < 1e30F)
        all.emplace_back(indices[i], Influence{joint, weights[i]});
    }
  }
  if (!all.empty()) skin.dual_quaternion_shares = dual_quaternion_shares(skins[0]->record, points);

  std::vector<float> sums(points);
  for (const auto& [point, influence] : all) sums[point] += influence.weight;
  for (auto& [point, influence] : all) influence.weight /= sums[point];
  std::optional<std::uint32_t> own_joint;
  for (std::uint32_t point = 0; point < points; ++point) {
    if (sums[point] > 0) continue;
    if (!own_joint) own_joint = add_joint(own);
    all.push_back({point, {*own_joint, 1}});
  }
  skin.influences = by_point(all, points);
  auto first = skin.influences.items.begin();
  for (const std::uint32_t end : skin.influences.ends) {
    const auto last = skin.influences.items.begin() + end;
    std::sort(std::exchange(first, last), last, [](const Influence& a, const Influence& b) {
      return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
  }
  return skin;
}

}  // namespace zoetrope::anim::fbx
