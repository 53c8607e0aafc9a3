// Mesh primitives: vertices, influences, morph targets and triangles.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/gltf/reader.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::gltf {
namespace {

enum Topology { triangle_list = 4, triangle_strip = 5, triangle_fan = 6 };

/// Three vertex numbers for each triangle.
std::vector<std::uint32_t> triangles_of(Document& document, const io::JsonField& reference, int topology,
                                        const Streams& streams) {
  std::vector<std::uint32_t> order(reference.exists() ? 0 : streams.count);
  std::iota(order.begin(), order.end(), 0);
  const std::vector<double>* decoded =
      streams.compressed_indices.empty() ? nullptr : &streams.compressed_indices;
  for (const double index :
       reference.exists() ? document.accessor(reference, {1}, decoded).values : std::vector<double>()) {
    if (index < 0 || index >= static_cast<double>(streams.count))
      reference.fail(fmt::format("index {} is out of range: there are {} vertices", index, streams.count));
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

template <int Size>
glm::vec<Size, float> value_or(const Numbers& numbers, std::size_t vertex, glm::vec<Size, float> value) {
  for (std::size_t i = 0; i < numbers.width && !numbers.values.empty(); ++i)
    value[i] = static_cast<float>(numbers[vertex][i]);
  return value;
}

/// A skinned vertex does not follow its own node, as glTF demands.
void add_influences(const Streams& streams, std::size_t vertex, const io::JsonField& primitive,
                    const Placement& placement, PerVertex<Influence>& out) {
  const std::size_t first = out.items.size();
  float sum = 0;
  for (const auto& [joints, weights] : streams.influences) {
    for (int i = 0; i < 4; ++i) {
      const double joint = joints[vertex][i];
      if (weights[vertex][i] <= 0) continue;
      if (joint < 0 || joint >= placement.joint_count)
        primitive.fail(
            fmt::format("joint index {} is out of range: its skin has {}", joint, placement.joint_count));
      out.items.push_back({placement.first_joint + static_cast<std::uint32_t>(joint),
                           static_cast<float>(weights[vertex][i])});
      sum += out.items.back().weight;
    }
  }
  const std::span<Influence> own = std::span(out.items).subspan(first);
  std::sort(own.begin(), own.end(), [](const Influence& a, const Influence& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
  });
  // Exporters' weights often miss a sum of 1, which would pull the vertex toward the origin or away from it.
  for (Influence& influence : own) influence.weight /= sum;
  if (own.empty())
    out.items.push_back({streams.influences.empty() ? placement.own_joint : placement.first_joint, 1});
  out.end_vertex();
}

/// A vertex whose normal has no length gets that of its triangles.
void fill_in_normals(std::span<const std::uint32_t> triangles, std::vector<Vertex>& vertices) {
  std::map<std::uint32_t, glm::vec3> sums;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (vertices[triangles[i]].normal != glm::vec3(0)) continue;
    const auto corner = [&](std::size_t n) { return vertices[triangles[i / 3 * 3 + n]].position; };
    sums.try_emplace(triangles[i], 0.0F).first->second +=
        glm::cross(corner(1) - corner(0), corner(2) - corner(0));
  }
  for (const auto& [vertex, sum] : sums) vertices[vertex].normal = unit_or_zero(sum);
}

void add_morphs(const Streams& streams, std::size_t vertex, const Placement& placement,
                PerVertex<Morph>& out) {
  const glm::vec3 none(0);
  for (std::uint32_t i = 0; i < streams.targets.size(); ++i) {
    const Morph morph{placement.first_weight + i, value_or(streams.targets[i].first, vertex, none),
                      value_or(streams.targets[i].second, vertex, none)};
    if (morph.position != none || morph.normal != none) out.items.push_back(morph);
  }
  out.end_vertex();
}

}  // namespace

/// Valid until the next call, unless other primitives share its positions.
const Streams& Reader::streams_of(const io::JsonField& primitive, const Look& look, bool skinned) {
  const io::JsonField attributes = primitive["attributes"];
  std::string key;
  if (uses_of_positions_[attributes["POSITION"].integer()] > 1) {
    key = fmt::format("{} {}", look.uv_set, skinned);
    for (const io::JsonField& field :
         {attributes, primitive["targets"], primitive["extensions"][draco_extension]})
      key += field.exists() ? io::print_json_line(field.json()) : "-";
    if (streams_.contains(key)) return streams_[key];
  }
  Streams& streams = streams_[key] = {};
  streams.count = document_.follow("accessors", attributes["POSITION"])["count"].integer(0);
  io::limits::model_vertices.check(streams.count + (key.empty() ? model_.vertices.size() : 0),
                                   document_.path());
  std::map<std::string, std::vector<double>> decoded;
  if (options_.decoders.draco != nullptr) decoded = options_.decoders.draco(document_, primitive);
  streams.compressed_indices = std::move(decoded["indices"]);
  const auto read = [&](const io::JsonField& reference, std::initializer_list<std::size_t> widths,
                        const std::string& name = "") {
    if (!reference.exists()) return Numbers{};
    Numbers numbers = document_.accessor(reference, widths, decoded.contains(name) ? &decoded[name] : nullptr,
                                         name != "POSITION");
    if (numbers.count() < streams.count)
      reference.fail(fmt::format("has {} values for {} vertices", numbers.count(), streams.count));
    return numbers;
  };
  const auto get = [&](const std::string& name, std::initializer_list<std::size_t> widths) {
    return read(attributes[name], widths, name);
  };

  streams.positions = get("POSITION", {3});
  streams.normals = get("NORMAL", {3});
  streams.uvs = get(fmt::format("TEXCOORD_{}", look.uv_set), {2});
  streams.colors = get("COLOR_0", {3, 4});
  int second_set = 0;
  while (options_.second_uv != nullptr && attributes[fmt::format("TEXCOORD_{}", second_set + 1)].exists())
    ++second_set;
  if (options_.second_uv != nullptr) streams.second_uvs = get(fmt::format("TEXCOORD_{}", second_set), {2});
  while (skinned) {
    Numbers joints = get(fmt::format("JOINTS_{}", streams.influences.size()), {4});
    Numbers weights = get(fmt::format("WEIGHTS_{}", streams.influences.size()), {4});
    if (joints.values.empty() || weights.values.empty()) break;
    streams.influences.emplace_back(std::move(joints), std::move(weights));
  }
  for (const io::JsonField& target : primitive["targets"].items())
    streams.targets.emplace_back(read(target["POSITION"], {3}),
                                 streams.normals.values.empty() ? Numbers{} : read(target["NORMAL"], {3}));
  return streams;
}

void Reader::read_primitive(const io::JsonField& primitive, const Placement& placement) {
  const int topology =
      primitive["mode"].exists() ? primitive["mode"].integer(0, triangle_fan) : triangle_list;
  if (topology < triangle_list) warn("its points and lines are not drawn");
  const io::JsonField positions = primitive["attributes"]["POSITION"];
  if (topology < triangle_list || !positions.exists()) return;

  const Look& look = look_of(primitive["material"]);
  const Streams& streams = streams_of(primitive, look, placement.joint_count > 0);
  std::vector<std::uint32_t> triangles = triangles_of(document_, primitive["indices"], topology, streams);
  io::limits::model_triangles.check((model_.indices.size() + triangles.size()) / 3, document_.path());
  const auto add_vertex = [&](std::size_t i) {
    io::limits::model_vertices.check(model_.vertices.size() + 1, document_.path());
    document_.spend(streams.targets.size() / 8);
    model_.vertices.push_back({value_or(streams.positions, i, glm::vec3(0)),
                               value_or(streams.normals, i, glm::vec3(0)),
                               look.uv_transform * glm::vec3(value_or(streams.uvs, i, glm::vec2(0)), 1),
                               value_or(streams.colors, i, glm::vec4(1))});
    if (!streams.second_uvs.values.empty())
      options_.second_uv->push_back(value_or(streams.second_uvs, i, glm::vec2(0)));
    add_influences(streams, i, primitive, placement, model_.influences);
    add_morphs(streams, i, placement, model_.morphs);
  };

  std::vector<std::uint32_t> places;
  if (uses_of_positions_[positions.integer()] > 1) {
    std::map<std::uint32_t, std::uint32_t>& known = shared_[{&streams, &look, placement.own_joint}];
    for (const std::uint32_t vertex : renumber(triangles)) {
      const auto [entry, added] = known.try_emplace(vertex, model_.vertices.size());
      if (added) add_vertex(vertex);
      places.push_back(entry->second);
    }
  } else {
    for (std::size_t vertex = 0; vertex < streams.count; ++vertex) {
      places.push_back(static_cast<std::uint32_t>(model_.vertices.size()));
      add_vertex(vertex);
    }
  }
  if (triangles.empty()) return;
  model_.parts.push_back({static_cast<std::uint32_t>(model_.indices.size()),
                          static_cast<std::uint32_t>(triangles.size()), look.material,
                          streams.normals.values.empty(), placement.name});
  for (const std::uint32_t corner : triangles) model_.indices.push_back(places[corner]);
  if (!model_.parts.back().flat)
    fill_in_normals(std::span(model_.indices).last(triangles.size()), model_.vertices);
}

}  // namespace zoetrope::anim::gltf
