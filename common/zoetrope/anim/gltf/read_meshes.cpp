// Mesh primitives: vertices, influences, morph targets and triangles.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/gltf/compression.hpp"
#include "zoetrope/anim/gltf/reader.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::gltf {
namespace {

enum Topology { triangle_list = 4, triangle_strip = 5, triangle_fan = 6 };

/// One primitive's accessors, each checked to have a value for every vertex.
class Attributes {
 public:
  Attributes(Document& document, const io::JsonField& primitive)
      : document_(document),
        primitive_(primitive),
        count_(document.follow("accessors", primitive["attributes"]["POSITION"])["count"].integer(0)) {}

  std::size_t count() const { return count_; }
  void decompress() { decoded_ = decode_draco(document_, primitive_); }

  /// Empty where the primitive lacks it.
  Numbers get(const std::string& name, std::initializer_list<std::size_t> widths) {
    return read(primitive_["attributes"][name], widths, name);
  }

  Numbers read(const io::JsonField& reference, std::initializer_list<std::size_t> widths,
               const std::string& name = "") {
    if (!reference.exists()) return {};
    const auto found = decoded_.find(name);
    Numbers numbers =
        document_.accessor(reference, widths, found != decoded_.end() ? &found->second : nullptr);
    if (name != "indices" && numbers.count() < count_) {
      reference.fail(fmt::format("has {} values for {} vertices", numbers.count(), count_));
    }
    return numbers;
  }

  /// Three vertex numbers for each triangle.
  std::vector<std::uint32_t> triangles(int topology) {
    const io::JsonField reference = primitive_["indices"];
    std::vector<std::uint32_t> order(reference.exists() ? 0 : count_);
    std::iota(order.begin(), order.end(), 0);
    for (const double index : read(reference, {1}, "indices").values) {
      if (index < 0 || index >= static_cast<double>(count_)) {
        reference.fail(fmt::format("index {} is out of range: there are {} vertices", index, count_));
      }
      order.push_back(static_cast<std::uint32_t>(index));
    }
    if (topology == triangle_list) {
      order.resize(order.size() / 3 * 3);
      return order;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
      if (topology == triangle_fan) {
        list.insert(list.end(), {order[i + 1], order[i + 2], order[0]});
      } else {
        list.insert(list.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
      }
    }
    return list;
  }

 private:
  Document& document_;
  const io::JsonField& primitive_;
  std::size_t count_;
  std::map<std::string, std::vector<double>> decoded_;
};

template <int Size>
glm::vec<Size, float> value_or(const Numbers& numbers, std::size_t vertex, glm::vec<Size, float> value) {
  for (std::size_t i = 0; i < numbers.width && !numbers.values.empty(); ++i)
    value[i] = static_cast<float>(numbers[vertex][i]);
  return value;
}

/// Returns whether the primitive is skinned. If so its own node's transform plays no part, as glTF demands.
bool read_influences(Attributes& attributes, const io::JsonField& primitive, const Placement& placement,
                     PerVertex<Influence>& out) {
  std::vector<std::pair<Numbers, Numbers>> sets;
  while (placement.joint_count > 0) {
    Numbers joints = attributes.get(fmt::format("JOINTS_{}", sets.size()), {4});
    Numbers weights = attributes.get(fmt::format("WEIGHTS_{}", sets.size()), {4});
    if (joints.values.empty() || weights.values.empty()) break;
    sets.emplace_back(std::move(joints), std::move(weights));
  }

  std::vector<Influence> own;
  for (std::size_t vertex = 0; vertex < attributes.count(); ++vertex) {
    own.clear();
    float sum = 0;
    for (const auto& [joints, weights] : sets) {
      for (int i = 0; i < 4; ++i) {
        const double joint = joints[vertex][i];
        if (weights[vertex][i] <= 0) continue;
        if (joint < 0 || joint >= placement.joint_count) {
          primitive.fail(
              fmt::format("joint index {} is out of range: its skin has {}", joint, placement.joint_count));
        }
        own.push_back({placement.first_joint + static_cast<std::uint32_t>(joint),
                       static_cast<float>(weights[vertex][i])});
        sum += own.back().weight;
      }
    }
    std::sort(own.begin(), own.end(), [](const Influence& a, const Influence& b) {
      return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
    // Exporters' weights often miss a sum of 1, which would pull the vertex toward the origin or away from
    // it.
    for (const Influence& influence : own) out.items.push_back({influence.joint, influence.weight / sum});
    if (own.empty()) out.items.push_back({sets.empty() ? placement.own_joint : placement.first_joint, 1});
    out.end_vertex();
  }
  return !sets.empty();
}

void read_morphs(Attributes& attributes, const io::JsonField& primitive, const Placement& placement,
                 bool flat, PerVertex<Morph>& out) {
  std::vector<std::pair<Numbers, Numbers>> targets;
  for (const io::JsonField& target : primitive["targets"].items()) {
    targets.emplace_back(attributes.read(target["POSITION"], {3}),
                         flat ? Numbers{} : attributes.read(target["NORMAL"], {3}));
  }
  const glm::vec3 none(0);
  for (std::size_t vertex = 0; vertex < attributes.count(); ++vertex) {
    for (std::uint32_t i = 0; i < targets.size(); ++i) {
      const Morph morph{placement.first_weight + i, value_or(targets[i].first, vertex, none),
                        value_or(targets[i].second, vertex, none)};
      if (morph.position != none || morph.normal != none) out.items.push_back(morph);
    }
    out.end_vertex();
  }
}

}  // namespace

void Reader::read_primitive(const io::JsonField& primitive, const Placement& placement) {
  const int topology =
      primitive["mode"].exists() ? primitive["mode"].integer(0, triangle_fan) : triangle_list;
  if (topology < triangle_list) warn("its points and lines are not drawn");
  if (topology < triangle_list || !primitive["attributes"]["POSITION"].exists()) return;

  Attributes attributes(document_, primitive);
  const auto first_vertex = static_cast<std::uint32_t>(model_.vertices.size());
  io::limits::model_vertices.check(std::uint64_t{first_vertex} + attributes.count(), document_.path());
  attributes.decompress();

  const Look& look = look_of(primitive["material"]);
  const Numbers positions = attributes.get("POSITION", {3});
  const Numbers normals = attributes.get("NORMAL", {3});
  const Numbers uvs = attributes.get(fmt::format("TEXCOORD_{}", look.uv_set), {2});
  const Numbers colors = attributes.get("COLOR_0", {3, 4});
  const Numbers second_uvs = second_uv_ != nullptr ? attributes.get("TEXCOORD_1", {2}) : Numbers{};
  for (std::size_t i = 0; i < attributes.count(); ++i) {
    model_.vertices.push_back({value_or(positions, i, glm::vec3(0)), value_or(normals, i, glm::vec3(0)),
                               look.uv_transform * glm::vec3(value_or(uvs, i, glm::vec2(0)), 1),
                               value_or(colors, i, glm::vec4(1))});
    if (!second_uvs.values.empty()) second_uv_->push_back(value_or(second_uvs, i, glm::vec2(0)));
  }

  const bool flat = normals.values.empty();
  const bool skinned = read_influences(attributes, primitive, placement, model_.influences);
  read_morphs(attributes, primitive, placement, flat, model_.morphs);

  const std::vector<std::uint32_t> triangles = attributes.triangles(topology);
  io::limits::model_triangles.check((model_.indices.size() + triangles.size()) / 3, document_.path());
  if (triangles.empty()) return;
  model_.parts.push_back({static_cast<std::uint32_t>(model_.indices.size()),
                          static_cast<std::uint32_t>(triangles.size()), look.material, flat, placement.name});
  // A mirroring transform turns the triangles inside out, so they are turned back here.
  const std::size_t second = placement.mirrored && !skinned ? 2 : 1;
  for (std::size_t i = 0; i < triangles.size(); i += 3) {
    for (const std::size_t corner : {i, i + second, i + 3 - second})
      model_.indices.push_back(first_vertex + triangles[corner]);
  }
}

}  // namespace zoetrope::anim::gltf
