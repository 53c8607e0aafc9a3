// What moves a mesh's points: a skin, blend shapes, or a vertex cache.
#pragma once

#include <utility>

#include "zoetrope/anim/import/fbx/take.hpp"
#include "zoetrope/anim/import/point_cache.hpp"
#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim::fbx {

using NodeNumbers = std::unordered_map<const Object*, int>;

struct Skin {
  PerVertex<Influence> influences;            ///< For each point, as a model has them.
  std::vector<float> dual_quaternion_shares;  ///< For each point; empty if the skin is linear.
};

/// Adds a joint to the model for each bone of the geometry's skin. The points that none moves follow `own`,
/// whose matrix is the geometric transform. A null geometry has no skin. Throws io::Error.
Skin read_skin(const Document& document, const Object* geometry, std::size_t points, const Joint& own,
               const NodeNumbers& nodes, Model& model, io::Warnings& warnings);

/// A slider over one shape, or over several that follow each other. Each shape is a morph target.
class BlendChannel {
 public:
  BlendChannel(const Object& object, int first_weight);

  void add_rest_weights(std::vector<float>& weights) const;

  /// Appends its shapes' offsets, each with the number of its point. Throws io::Error.
  void read_shapes(const Tree& tree, std::vector<std::pair<std::uint32_t, Morph>>& offsets) const;

  /// Throws io::Error.
  void add_channels(const Document& document, const Take& take, Clip& clip) const;

 private:
  struct Stop {
    double percent;
    const Object* shape;  ///< Null for the mesh itself, at 0.
  };

  double rest_percent() const;
  double weight_of(std::size_t stop, double percent) const;

  const Object* object_;
  int first_weight_;
  std::vector<Stop> stops_;          ///< Rising.
  std::vector<std::size_t> shapes_;  ///< The stops that have one.
};

/// Adds the rest weights of the geometry's blend shapes to the model. Throws io::Error.
std::vector<BlendChannel> read_blend_channels(const Object& geometry, Model& model);

/// Each point's morphs. Throws io::Error.
PerVertex<Morph> read_morphs(const Tree& tree, std::span<const BlendChannel> channels, std::size_t points);

/// Nothing if the geometry has no vertex cache, and with a warning if that cannot be read.
std::optional<PointCache> read_vertex_cache(const Document& document, const Object& geometry,
                                            std::size_t points, const io::FileSource& files,
                                            io::Warnings& warnings);

/// Gathers items under their points, which are below `points`, keeping their order.
template <class Item>
PerVertex<Item> by_point(const std::vector<std::pair<std::uint32_t, Item>>& items, std::size_t points) {
  PerVertex<Item> lists{std::vector<Item>(items.size()), std::vector<std::uint32_t>(points)};
  for (const auto& [point, item] : items) ++lists.ends[point];
  std::uint32_t start = 0;
  for (std::uint32_t& end : lists.ends) start += std::exchange(end, start);
  for (const auto& [point, item] : items) lists.items[lists.ends[point]++] = item;
  return lists;
}

}  // namespace zoetrope::anim::fbx
