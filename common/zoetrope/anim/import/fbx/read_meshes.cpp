// A node's mesh, as vertices and one part for each material.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/fbx/reader.hpp"
#include "zoetrope/anim/import/fbx/transform.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// Makes one vertex of the corners that share a point and all their attributes.
class CornerWelder {
 public:
  CornerWelder(Model& model, const Geometry& geometry)
      : model_(model), geometry_(geometry), latest_(geometry.points.size(), none) {}

  void start_part(const Look& look) {
    look_ = &look;
    first_of_part_ = static_cast<std::uint32_t>(added_.size());
    uvs_ = geometry_.uv_sets.empty() ? nullptr : &geometry_.uv_sets[look.placement.uv_set];
  }

  std::uint32_t vertex_of(std::uint32_t corner) {
    // The baker welds again, so the search at the tip of a cone need not be complete.
    constexpr int most_tries = 16;
    const Vertex vertex = attributes_of(corner);
    const std::uint32_t point = geometry_.corners[corner].point;
    std::uint32_t known = latest_[point];
    for (int tries = 0; known != none && known >= first_of_part_ && tries < most_tries; ++tries) {
      const Vertex& other = model_.vertices[added_[known].vertex];
      if (other.normal == vertex.normal && other.uv == vertex.uv && other.color == vertex.color)
        return added_[known].vertex;
      known = earlier_[known];
    }
    earlier_.push_back(std::exchange(latest_[point], static_cast<std::uint32_t>(added_.size())));
    added_.push_back({static_cast<std::uint32_t>(model_.vertices.size()), point});
    model_.vertices.push_back(vertex);
    io::limits::model_vertices.check(model_.vertices.size(), model_.name);
    return added_.back().vertex;
  }

  std::vector<VertexOfPoint> take() { return std::move(added_); }

 private:
  static constexpr std::uint32_t none = ~0U;

  Vertex attributes_of(std::uint32_t number) const {
    const Corner corner = geometry_.corners[number];
    Vertex vertex{geometry_.points[corner.point]};
    if (const float* normal = geometry_.normals.find(number, corner)) vertex.normal = glm::make_vec3(normal);
    if (const float* uv = uvs_ != nullptr ? uvs_->find(number, corner) : nullptr)
      vertex.uv = look_->placement.transform * glm::vec3(uv[0], uv[1], 1);
    if (!std::isfinite(vertex.uv.x + vertex.uv.y)) vertex.uv = {};
    // Beside a texture, vertex colours are mostly masks for some engine's shader.
    if (const float* color = geometry_.colors.find(number, corner);
        color != nullptr && look_->material.image < 0)
      vertex.color = {glm::make_vec3(color), 1};
    return vertex;
  }

  Model& model_;
  const Geometry& geometry_;
  const Look* look_ = nullptr;
  const LayerElement* uvs_ = nullptr;
  std::vector<VertexOfPoint> added_;
  std::uint32_t first_of_part_ = 0;
  std::vector<std::uint32_t> latest_;   ///< For each point, its last vertex among those added.
  std::vector<std::uint32_t> earlier_;  ///< For each of those, the one before of the same point.
};

template <class Item>
void copy_lists(const Tree& tree, const PerVertex<Item>& of_points, std::span<const VertexOfPoint> vertices,
                PerVertex<Item>& lists) {
  std::uint64_t count = 0;
  for (const VertexOfPoint one : vertices) count += of_points[one.point].size();
  tree.count_numbers(count * sizeof(Item) / sizeof(float));
  for (const VertexOfPoint one : vertices) {
    const std::span<const Item> items = of_points[one.point];
    lists.items.insert(lists.items.end(), items.begin(), items.end());
    lists.end_vertex();
  }
}

}  // namespace

const Look& Reader::look_of(const Object* material, const Geometry& geometry) {
  UvSets uv_sets;
  for (const LayerElement& set : geometry.uv_sets) uv_sets.push_back(set.name);
  document_.tree().count_numbers(uv_sets.size());
  const auto [known, added] = looks_.try_emplace({material, uv_sets});
  if (added) {
    known->second = material != nullptr ? read_material(document_, *material, uv_sets, textures_, warnings_)
                                        : Look{{.color = {0.8F, 0.8F, 0.8F, 1}}};
  }
  return known->second;
}

std::vector<VertexOfPoint> Reader::add_triangles(const Instance& instance, const Geometry& geometry) {
  io::limits::model_triangles.check((model_.indices.size() + geometry.triangles.size()) / 3,
                                    document_.path());
  std::vector<const Object*> materials = node_objects_[instance.node]->children("Material");
  if (materials.empty()) materials.push_back(nullptr);
  std::vector<std::vector<std::uint32_t>> corners(materials.size());
  for (auto triangle = geometry.triangles.begin(); triangle != geometry.triangles.end(); triangle += 3) {
    const float* number = geometry.materials.find(*triangle, geometry.corners[*triangle]);
    const bool known = number != nullptr && *number >= 0 && *number < static_cast<float>(materials.size());
    std::vector<std::uint32_t>& own = corners[known ? static_cast<std::size_t>(*number) : 0];
    own.insert(own.end(), triangle, triangle + 3);
  }

  CornerWelder welder(model_, geometry);
  for (std::size_t i = 0; i < materials.size(); ++i) {
    if (corners[i].empty()) continue;
    const Look& look = look_of(materials[i], geometry);
    model_.parts.push_back({static_cast<std::uint32_t>(model_.indices.size()),
                            static_cast<std::uint32_t>(corners[i].size()), look.material,
                            geometry.normals.values.empty(), model_.nodes[instance.node].name});
    welder.start_part(look);
    for (const std::uint32_t corner : corners[i]) model_.indices.push_back(welder.vertex_of(corner));
  }
  return welder.take();
}

void Reader::read_mesh(Instance& instance) {
  const Object& object = *instance.geometry;
  const Tree& tree = document_.tree();
  tree.count_numbers(object.sources.size());
  const std::string name = model_.nodes[instance.node].name;
  const bool switches = instance.is_ever(false);
  const bool is_skinned = object.child("Deformer", "Skin") != nullptr;
  if (switches && is_skinned)
    warn(fmt::format("the skinned mesh \"{}\" stays shown where its keys hide it", name));
  if (switches && !is_skinned) {
    instance.switch_node = static_cast<int>(model_.nodes.size());
    model_.nodes.push_back({name + " visibility", instance.node});
  }
  const Joint own{std::max(instance.node, instance.switch_node),
                  geometric_transform(*node_objects_[instance.node])};
  const std::vector<BlendChannel> channels = read_blend_channels(object, model_);
  blend_channels_.insert(blend_channels_.end(), channels.begin(), channels.end());
  if (wanted_ == Wanted::clips) return model_.joints.push_back(own);

  const Geometry& geometry = geometries_.try_emplace(&object, document_, object, warnings_).first->second;
  if (geometry.triangles.empty()) return;
  const std::size_t points = geometry.points.size();
  const std::size_t first_index = model_.indices.size();
  const std::size_t first_part = model_.parts.size();
  tree.count_numbers(points);
  const std::vector<VertexOfPoint> vertices = add_triangles(instance, geometry);

  // A cache holds the result of all the other deformers.
  std::optional<PointCache> cache = read_vertex_cache(document_, object, points, files_, warnings_);
  Skin skin = read_skin(document_, cache ? nullptr : &object, points, own, node_numbers_, model_, warnings_);
  copy_lists(tree, skin.influences, vertices, model_.influences);
  copy_lists(tree, read_morphs(tree, std::span(channels).first(cache ? 0 : channels.size()), points),
             vertices, model_.morphs);
  if (cache) {
    const int weight =
        add_point_cache(model_, vertices, std::span(model_.indices).subspan(first_index), *cache);
    // Caches are mostly cloth.
    for (Part& part : std::span(model_.parts).subspan(first_part)) part.material.double_sided = true;
    caches_.push_back({weight, std::move(cache->times_s)});
  }

  DualQuaternionSkin dual{{}, std::move(skin.dual_quaternion_shares)};
  std::copy_if(vertices.begin(), vertices.end(), std::back_inserter(dual.vertices), [&](VertexOfPoint one) {
    return !dual.shares.empty() && dual.shares[one.point] > 0 && skin.influences[one.point].size() > 1;
  });
  if (!dual.vertices.empty()) draft_.dual_quaternion_skins.push_back(std::move(dual));
}

}  // namespace zoetrope::anim::fbx
