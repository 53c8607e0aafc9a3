// The hierarchy, and which of its meshes are shown.
#include <algorithm>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/fbx/reader.hpp"
#include "zoetrope/anim/import/fbx/resample.hpp"
#include "zoetrope/anim/import/fbx/transform.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// Null for a node of the scene itself.
const Object* parent_of(const Object& model) {
  for (const auto& [object, property] : model.destinations) {
    if (object->kind == "Model" && property.empty()) return object;
  }
  return nullptr;
}

}  // namespace

void Reader::read_nodes() {
  std::unordered_map<const Object*, std::vector<const Object*>> children;
  std::size_t count = 1;
  for (const Object& object : document_.objects()) {
    if (object.kind != "Model") continue;
    io::limits::model_nodes.check(++count, document_.path());
    const Object* parent = parent_of(object);
    children[parent != nullptr ? parent : &document_.scene()].push_back(&object);
  }

  // The root brings the file to our units and axes, which no inherit mode may undo.
  model_.nodes = {{"RootNode", -1, decomposed(glm::mat3(document_.to_metres()))}};
  std::vector<std::pair<const Object*, int>> waiting = {{&document_.scene(), -1}};
  while (!waiting.empty()) {
    const auto [object, parent] = waiting.back();
    waiting.pop_back();
    const auto node = static_cast<int>(node_objects_.size());
    node_objects_.push_back(object);
    node_numbers_[object] = node;
    if (parent >= 0)
      model_.nodes.push_back({document_.name_of(*object), parent, rest_transform(*object), std::nullopt,
                              parent > 0 ? inherit_mode(*object) : Node::Inherit::all});
    const std::vector<const Object*>& below = children[object];
    for (auto child = below.rbegin(); child != below.rend(); ++child) waiting.emplace_back(*child, node);
  }
  if (model_.nodes.size() < count)
    throw document_.tree().damaged("its nodes are each other's parents, in a cycle");
}

bool Reader::Instance::is_ever(bool shown) const {
  const auto has_it = [&](const Channel& channel) {
    return std::find(channel.values.begin(), channel.values.end(), shown ? 1 : 0) != channel.values.end();
  };
  return visibility.empty() ? shown_at_rest == shown
                            : std::any_of(visibility.begin(), visibility.end(), has_it);
}

/// A node is hidden with its parent, unless it opts out.
void Reader::read_visibility(Instance& instance) const {
  std::vector<std::pair<const Object*, double>> chain;
  for (int node = instance.node; node > 0; node = model_.nodes[node].parent) {
    const Object& object = *node_objects_[node];
    document_.tree().count_numbers(takes_.size() + 10);
    chain.emplace_back(&object, object.property("Visibility").number_or(1));
    instance.shown_at_rest = instance.shown_at_rest && chain.back().second > 0;
    if (object.property("Visibility Inheritance").integer_or(1) == 0) break;
  }
  for (const Take& take : takes_) {
    std::vector<Animated> switches;
    std::vector<const Curve*> curves;
    for (const auto& [object, rest] : chain)
      switches.emplace_back(glm::dvec3(rest, 0, 0), take.tracks(*object, "Visibility")).add_curves(curves);
    Channel& channel = instance.visibility.emplace_back(
        Channel{.path = Channel::Path::scale, .interpolation = Channel::Interpolation::step});
    for (const Piece& piece : pieces_of(curves, take.span())) {
      const auto is_on = [&](const Animated& one) { return one.at(piece.inside(0.5)).x > 0.01; };
      const float scale = std::all_of(switches.begin(), switches.end(), is_on) ? 1 : 0;
      if (!channel.values.empty() && channel.values.back() == scale) continue;
      channel.times_s.push_back(static_cast<float>(piece.from_s - take.span().from_s));
      channel.values.insert(channel.values.end(), 3, scale);
    }
  }
}

void Reader::find_instances() {
  // A LOD group's children are its LODs, finest first.
  std::vector<bool> coarse(node_objects_.size());
  std::vector<const Object*> finest(node_objects_.size());
  for (int node = 1; node < std::ssize(node_objects_); ++node) {
    const Object& object = *node_objects_[node];
    const int parent = model_.nodes[node].parent;
    if (object.child("NodeAttribute", "LodGroup") != nullptr) finest[node] = object.child("Model");
    coarse[node] = coarse[parent] || (finest[parent] != nullptr && finest[parent] != &object);
    const Object* geometry = object.child("Geometry", "Mesh");
    if (geometry != nullptr && !coarse[node])
      read_visibility(instances_.emplace_back(Instance{node, geometry}));
  }

  // Where everything is hidden, the artist was only working on something else.
  const auto is_hidden = [&](const Instance& instance) {
    return !instance.is_ever(true) || node_objects_[instance.node]->property("Show").integer_or(1) == 0;
  };
  if (!std::all_of(instances_.begin(), instances_.end(), is_hidden)) {
    std::erase_if(instances_, is_hidden);
    return;
  }
  for (Instance& instance : instances_) instance = {instance.node, instance.geometry};
}

}  // namespace zoetrope::anim::fbx
