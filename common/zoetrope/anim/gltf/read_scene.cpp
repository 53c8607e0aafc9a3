// The node hierarchy, the scene and the skins.
#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/gltf/reader.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::gltf {
namespace {

Node read_node(const io::JsonField& entry, int parent) {
  Node node{entry["name"].text_or(""), parent};
  if (entry["matrix"].exists()) node.matrix = glm::make_mat4(entry["matrix"].numbers(16).data());
  if (entry["translation"].exists())
    node.rest.translation = glm::make_vec3(entry["translation"].numbers(3).data());
  if (entry["scale"].exists()) node.rest.scale = glm::make_vec3(entry["scale"].numbers(3).data());
  if (entry["rotation"].exists()) {
    const std::vector<float> q = entry["rotation"].numbers(4);
    node.rest.rotation = glm::normalize(glm::quat(q[3], q[0], q[1], q[2]));
  }
  return node;
}

}  // namespace

/// Fills the model's nodes, and returns their indices in the file: depth first, so parents come first.
std::vector<int> Reader::read_hierarchy() {
  const std::vector<io::JsonField>& entries = document_.all("nodes");
  io::limits::model_nodes.check(entries.size(), document_.path());
  std::vector<int> parents(entries.size(), -1);
  std::vector<std::vector<int>> children(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const io::JsonField& reference : entries[i]["children"].items()) {
      const int child = document_.index("nodes", reference);
      if (parents[child] >= 0)
        reference.fail(fmt::format("node {} has two parents, or is part of a cycle", child));
      parents[child] = static_cast<int>(i);
      children[i].push_back(child);
    }
  }

  std::vector<int> order;
  std::vector<int> waiting;
  for (int i = static_cast<int>(entries.size()); i-- > 0;) {
    if (parents[i] < 0) waiting.push_back(i);
  }
  model_nodes_.assign(entries.size(), -1);
  while (!waiting.empty()) {
    const int next = waiting.back();
    waiting.pop_back();
    waiting.insert(waiting.end(), children[next].rbegin(), children[next].rend());
    model_nodes_[next] = static_cast<int>(order.size());
    order.push_back(next);
    model_.nodes.push_back(read_node(entries[next], parents[next] < 0 ? -1 : model_nodes_[parents[next]]));
  }
  const auto stray = std::find(model_nodes_.begin(), model_nodes_.end(), -1);
  if (stray != model_nodes_.end())
    entries[stray - model_nodes_.begin()].fail("is part of a cycle among the nodes");
  return order;
}

/// The default scene's nodes in its own order; all of `order` in a file without scenes.
std::vector<int> Reader::nodes_in_scene(const std::vector<int>& order) {
  if (document_.all("scenes").empty()) return order;
  const io::JsonField chosen = document_.root()["scene"];
  const io::JsonField& scene =
      chosen.exists() ? document_.follow("scenes", chosen) : document_.all("scenes")[0];
  std::vector<int> nodes;
  std::vector<bool> taken(order.size());
  for (const io::JsonField& reference : scene["nodes"].items()) {
    // A subtree is a run of the depth-first order.
    const int top = model_nodes_[document_.index("nodes", reference)];
    for (std::size_t i = top; i < order.size() && !taken[i]; ++i) {
      if (static_cast<int>(i) > top && model_.nodes[i].parent < top) break;
      taken[i] = true;
      nodes.push_back(order[i]);
    }
  }
  return nodes;
}

/// Adds the joints and morph weights that a node's mesh needs.
Placement Reader::place(const io::JsonField& node, int model_node) {
  Placement placement;
  if (node["skin"].exists()) {
    const int number = document_.index("skins", node["skin"]);
    const io::JsonField& skin = document_.all("skins")[number];
    const std::vector<io::JsonField> joints = skin["joints"].items();
    const auto [known, added] = skins_first_joint_.try_emplace(number, model_.joints.size());
    placement.first_joint = known->second;
    placement.joint_count = static_cast<std::uint32_t>(joints.size());
    if (added) {
      const io::JsonField reference = skin["inverseBindMatrices"];
      const Numbers binds = reference.exists() ? document_.accessor(reference, {16}) : Numbers{};
      if (reference.exists() && binds.count() < joints.size())
        reference.fail("has fewer matrices than there are joints");
      for (std::size_t i = 0; i < joints.size(); ++i) {
        model_.joints.push_back({model_nodes_[document_.index("nodes", joints[i])],
                                 reference.exists() ? glm::mat4(glm::make_mat4(binds[i])) : glm::mat4(1)});
      }
    }
  }
  placement.own_joint = static_cast<std::uint32_t>(model_.joints.size());
  model_.joints.push_back({model_node});

  const io::JsonField& mesh = document_.follow("meshes", node["mesh"]);
  placement.name =
      model_.nodes[model_node].name.empty() ? mesh["name"].text_or("") : model_.nodes[model_node].name;
  for (const io::JsonField& primitive : mesh["primitives"].items()) {
    placement.weight_count =
        std::max<std::uint32_t>(placement.weight_count, primitive["targets"].items().size());
  }
  placement.first_weight = static_cast<std::uint32_t>(model_.rest_weights.size());
  for (const io::JsonField& weight : (node["weights"].exists() ? node : mesh)["weights"].items()) {
    model_.rest_weights.push_back(static_cast<float>(weight.number()));
  }
  model_.rest_weights.resize(placement.first_weight + placement.weight_count);
  io::limits::model_joints.check(model_.joints.size() + model_.rest_weights.size(), document_.path());
  return placement;
}

/// A node under `model_node` for each instance of EXT_mesh_gpu_instancing.
std::vector<int> Reader::add_instances(const io::JsonField& attributes, int model_node) {
  const auto read = [&](const char* key, std::size_t width) {
    return attributes[key].exists() ? document_.accessor(attributes[key], {width}) : Numbers{};
  };
  const Numbers moves = read("TRANSLATION", 3);
  const Numbers turns = read("ROTATION", 4);
  const Numbers scales = read("SCALE", 3);
  std::vector<int> nodes;
  for (std::size_t i = 0; i < std::max({moves.count(), turns.count(), scales.count()}); ++i) {
    io::limits::model_nodes.check(model_.nodes.size() + 1, document_.path());
    nodes.push_back(static_cast<int>(model_.nodes.size()));
    Transform& rest = model_.nodes.emplace_back(Node{.parent = model_node}).rest;
    if (i < moves.count()) rest.translation = glm::make_vec3(moves[i]);
    if (i < turns.count())
      rest.rotation = glm::normalize(glm::dquat(turns[i][3], turns[i][0], turns[i][1], turns[i][2]));
    if (i < scales.count()) rest.scale = glm::make_vec3(scales[i]);
  }
  return nodes;
}

void Reader::read_mesh(const io::JsonField& node, int number) {
  Placement placement = placements_[number] = place(node, model_nodes_[number]);
  if (options_.wanted == Wanted::clips) return;
  const std::vector<io::JsonField> primitives =
      document_.follow("meshes", node["mesh"])["primitives"].items();
  const std::vector<int> instances =
      add_instances(node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"], model_nodes_[number]);
  for (std::size_t i = 0; i < std::max<std::size_t>(instances.size(), 1); ++i) {
    if (!instances.empty()) {
      placement.own_joint = static_cast<std::uint32_t>(model_.joints.size());
      model_.joints.push_back({instances[i]});
    }
    for (const io::JsonField& primitive : primitives) read_primitive(primitive, placement);
  }
}

Hints Reader::read_hints() {
  Hints hints;
  const io::JsonField asset = document_.root()["asset"];
  const io::JsonField extensions = document_.root()["extensions"];
  const auto add_bone = [&](const std::string& name, const io::JsonField& bone) {
    if (bone["node"].integer_or(-1) >= 0)
      hints.humanoid[name] = model_nodes_[document_.index("nodes", bone["node"])];
  };
  if (asset["generator"].text_or("").starts_with("Blockbench")) hints.forward = Forward::minus_z;
  if (const io::JsonField extras = asset["extras"];
      extras.exists() && extras.json().contains("zoetrope_forward"))
    hints = {read_forward(extras["zoetrope_forward"]), true};
  if (extensions["VRM"].exists()) {
    hints = {Forward::minus_z, true};
    for (const io::JsonField& bone : extensions["VRM"]["humanoid"]["humanBones"].items()) {
      // Version 1 has other names for the thumb's first two bones.
      std::string name = bone["bone"].text();
      if (name.ends_with("ThumbProximal")) name = name.substr(0, name.rfind('P')) + "Metacarpal";
      if (name.ends_with("ThumbIntermediate")) name = name.substr(0, name.rfind('I')) + "Proximal";
      add_bone(name, bone);
    }
  }
  for (const char* extension : {"VRMC_vrm", "VRMC_vrm_animation"}) {
    if (!extensions[extension].exists()) continue;
    hints = {Forward::plus_z, true};
    const io::JsonField bones = extensions[extension]["humanoid"]["humanBones"];
    for (const std::string& name : bones.keys()) add_bone(name, bones[name]);
  }
  return hints;
}

Model Reader::read() && {
  model_.name = document_.path();
  const std::vector<int> order = read_hierarchy();
  std::vector<bool> hidden;
  for (const int number : order) {
    const int parent = model_.nodes[hidden.size()].parent;
    const io::JsonField visible =
        document_.all("nodes")[number]["extensions"]["KHR_node_visibility"]["visible"];
    hidden.push_back(!visible.boolean_or(true) || (parent >= 0 && hidden[parent]));
  }
  for (const io::JsonField& mesh : document_.all("meshes")) {
    for (const io::JsonField& primitive : mesh["primitives"].items())
      ++uses_of_positions_[primitive["attributes"]["POSITION"].integer_or(-1)];
  }
  for (const int number : nodes_in_scene(order)) {
    const io::JsonField& node = document_.all("nodes")[number];
    if (node["mesh"].exists() && !hidden[model_nodes_[number]]) read_mesh(node, number);
  }

  read_clips();
  if (options_.hints != nullptr) *options_.hints = read_hints();
  if (options_.materials != nullptr) {
    for (const auto& [number, look] : looks_) options_.materials->emplace(number, look.material);
  }
  return options_.wanted == Wanted::model ? finished(std::move(model_)) : std::move(model_);
}

Forward read_forward(const io::JsonField& field) {
  const auto found = std::find(forward_names.begin(), forward_names.end(), field.text_or(forward_names[0]));
  if (found == forward_names.end()) field.fail("must be +z, -z, +x or -x");
  return static_cast<Forward>(found - forward_names.begin());
}

Decoders png_decoders() { return {io::image_size, io::decode_image}; }

Model read(const io::FileSource& files, const std::string& path, io::Warnings& warnings,
           const ReadOptions& options) {
  return Reader(files, path, warnings, options).read();
}

}  // namespace zoetrope::anim::gltf
