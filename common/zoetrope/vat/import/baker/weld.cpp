#include "zoetrope/vat/import/baker/weld.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include <meshoptimizer.h>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/import/triangle_order.hpp"

namespace zoetrope::vat {
namespace {

/// Numbers things by their bytes, in order of first appearance.
class Numbering {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (key_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  }

  /// The number of what was added since the last call.
  std::uint32_t take() {
    const std::uint32_t number = numbers_.try_emplace(key_, numbers_.size()).first->second;
    key_.clear();
    return number;
  }

 private:
  std::string key_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

bool leaves_rest(const anim::Model& model, const anim::Channel& channel) {
  using Path = anim::Channel::Path;
  if (channel.interpolation == anim::Channel::Interpolation::cubic) return true;
  glm::vec4 transform_part(0);
  if (channel.path != Path::weights) {
    const anim::Transform& rest = model.nodes[channel.target].rest;
    transform_part = {channel.path == Path::scale ? rest.scale : rest.translation, 0};
    if (channel.path == Path::rotation)
      transform_part = {rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w};
  }
  const float* rest =
      channel.path == Path::weights ? &model.rest_weights[channel.target] : &transform_part[0];
  for (std::size_t i = 0; i < channel.values.size(); ++i) {
    if (channel.values[i] != rest[i % channel.width]) return true;
  }
  return false;
}

/// Which vertices any clip moves.
std::vector<bool> moving_vertices(const anim::Model& model) {
  std::vector<bool> nodes = keyed_nodes(model);
  const std::vector<bool> weights = keyed_weights(model);
  for (const anim::Clip& clip : model.clips) {
    if (clip.travel != glm::vec3(0)) nodes.assign(nodes.size(), true);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (model.nodes[i].parent >= 0 && nodes[model.nodes[i].parent]) nodes[i] = true;
  }

  std::vector<bool> moving(model.vertices.size());
  for (std::size_t v = 0; v < moving.size(); ++v) {
    for (const anim::Influence& influence : model.influences[v]) {
      if (nodes[model.joints[influence.joint].node]) moving[v] = true;
    }
    for (const anim::Morph& morph : model.morphs[v]) {
      if (weights[morph.weight]) moving[v] = true;
    }
    if (const int frames = model.frame_tracks_of(v).frames;
        frames >= 0 && weights[model.frames[frames]->shape.weight])
      moving[v] = true;
  }
  return moving;
}

/// A see-through colour stays in its material, which then has a dither of its own.
glm::vec4 kept_color(const anim::Material& material) {
  return material.blends && material.color.a < 1 ? material.color : glm::vec4(1);
}

/// Groups the triangles by material and mesh, with parts that look alike side by side. Notes each vertex's
/// part, and moves each other colour into `tints`.
std::vector<anim::Part> merge_parts(const anim::Model& model, std::vector<std::uint32_t>& indices,
                                    std::vector<std::uint32_t>& owners, std::vector<glm::vec4>& tints) {
  std::vector<anim::Part> looks;
  std::map<std::tuple<std::size_t, std::string_view, std::string_view>, std::vector<const anim::Part*>>
      groups;
  for (const anim::Part& source : model.parts) {
    anim::Part part = source;
    part.material.color = kept_color(part.material);
    const std::size_t look = std::find_if(looks.begin(), looks.end(),
                                          [&](const anim::Part& other) { return look_alike(part, other); }) -
                             looks.begin();
    if (look == looks.size()) looks.push_back(part);
    groups[{look, source.material.name, source.mesh}].push_back(&source);
  }
  std::vector<anim::Part> merged;
  for (const auto& [key, group] : groups) {
    anim::Part& part = merged.emplace_back(*group[0]);
    part.material.color = kept_color(part.material);
    part.first_index = static_cast<std::uint32_t>(indices.size());
    for (const anim::Part* source : group) {
      for (const std::uint32_t vertex :
           std::span(model.indices).subspan(source->first_index, source->index_count)) {
        indices.push_back(vertex);
        owners[vertex] = static_cast<std::uint32_t>(merged.size());
        tints[vertex] = part.material.color == glm::vec4(1) ? source->material.color : glm::vec4(1);
      }
    }
    part.index_count = static_cast<std::uint32_t>(indices.size()) - part.first_index;
  }
  return merged;
}

/// A triangle that is there twice draws nothing new, and ordering or simplifying many copies of one takes
/// time by the square of their number.
void drop_repeated_triangles(std::vector<std::uint32_t>& indices, std::vector<anim::Part>& parts) {
  std::uint32_t kept = 0;
  for (anim::Part& part : parts) {
    const std::uint32_t end = part.first_index + part.index_count;
    Numbering triangles;
    std::uint32_t at = std::exchange(part.first_index, kept);
    for (; at < end; at += 3) {
      triangles.add(indices[at], indices[at + 1], indices[at + 2]);
      if (triangles.take() < (kept - part.first_index) / 3) continue;
      for (std::uint32_t corner = 0; corner < 3; ++corner) indices[kept++] = indices[at + corner];
    }
    part.index_count = kept - part.first_index;
  }
  indices.resize(kept);
}

/// Numbers each vertex by all that decides where one of its vectors goes.
std::vector<std::uint32_t> motions_of(const anim::Model& model, glm::vec3 anim::Vertex::*vector,
                                      glm::vec3 anim::Morph::*change,
                                      std::uint32_t anim::FrameTracks::*track) {
  Numbering numbering;
  std::vector<std::uint32_t> motions(model.vertices.size());
  for (std::size_t v = 0; v < motions.size(); ++v) {
    numbering.add(model.vertices[v].*vector + 0.0F);  // Adding zero turns -0 into 0.
    for (const anim::Influence& influence : model.influences[v]) numbering.add(influence);
    for (const anim::Morph& morph : model.morphs[v]) {
      if (morph.*change != glm::vec3(0)) numbering.add(morph.weight, morph.*change);
    }
    if (const anim::FrameTracks tracks = model.frame_tracks_of(v); tracks.frames >= 0)
      numbering.add(tracks.frames, tracks.*track);
    motions[v] = numbering.take();
  }
  return motions;
}

}  // namespace

std::vector<bool> keyed_nodes(const anim::Model& model) {
  std::vector<bool> nodes(model.nodes.size());
  std::vector<bool> scaled(model.nodes.size());
  for (const anim::Clip& clip : model.clips) {
    for (const anim::Channel& channel : clip.channels) {
      if (channel.path == anim::Channel::Path::weights || !leaves_rest(model, channel)) continue;
      nodes[channel.target] = true;
      if (channel.path == anim::Channel::Path::scale) scaled[channel.target] = true;
    }
  }
  // A node that takes its parent's scale in another way moves against that parent when the scale changes.
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const anim::Node& node = model.nodes[i];
    if (node.inherit != anim::Node::Inherit::all && node.parent >= 0 && scaled[node.parent])
      nodes[i] = scaled[i] = true;
  }
  return nodes;
}

std::vector<bool> keyed_weights(const anim::Model& model) {
  std::vector<bool> weights(model.rest_weights.size());
  for (const anim::Clip& clip : model.clips) {
    for (const anim::Channel& channel : clip.channels) {
      if (channel.path == anim::Channel::Path::weights && leaves_rest(model, channel))
        std::fill_n(weights.begin() + channel.target, channel.width, true);
    }
  }
  return weights;
}

TrackSources weld(const anim::Model& model, std::span<const BoneWeights> weights, Bake& bake) {
  const std::size_t count = model.vertices.size();
  std::vector<glm::vec4> tints(count, glm::vec4(1));
  std::vector<std::uint32_t> owners(count);
  bake.name = model.name;
  bake.levels = {{merge_parts(model, bake.indices, owners, tints)}};

  const auto position_motions =
      motions_of(model, &anim::Vertex::position, &anim::Morph::position, &anim::FrameTracks::position);
  const auto normal_motions =
      motions_of(model, &anim::Vertex::normal, &anim::Morph::normal, &anim::FrameTracks::normal);
  const std::vector<bool> moving = moving_vertices(model);
  const anim::Pose rest(model);
  Numbering distinct;
  bake.source_vertices.resize(count);
  for (std::size_t v = 0; v < count; ++v) {
    if (moving[v]) {
      distinct.add(position_motions[v], normal_motions[v]);
    } else {
      distinct.add(rest.position(v) + 0.0F, rest.normal(v) + 0.0F);
    }
    distinct.add(model.vertices[v].uv, pack_color(model.vertices[v].color * tints[v]), owners[v]);
    if (!weights.empty()) distinct.add(weights[v]);
    bake.source_vertices[v] = distinct.take();
  }

  // Triangles in the order that suits the vertex cache, then vertices in order of first use. Unused ones go
  // last.
  for (std::uint32_t& index : bake.indices) index = bake.source_vertices[index];
  drop_repeated_triangles(bake.indices, bake.levels[0].parts);
  const std::size_t welded = *std::max_element(bake.source_vertices.begin(), bake.source_vertices.end()) + 1;
  for (const anim::Part& part : bake.levels[0].parts) {
    order_for_cache(std::span(bake.indices).subspan(part.first_index, part.index_count));
  }
  std::vector<std::uint32_t> order(welded);
  auto next = static_cast<std::uint32_t>(
      meshopt_optimizeVertexFetchRemap(order.data(), bake.indices.data(), bake.indices.size(), welded));
  for (std::uint32_t& place : order) place = place == ~0U ? next++ : place;
  for (std::uint32_t& index : bake.indices) index = order[index];
  std::vector<std::uint32_t> sources(welded);
  for (std::uint32_t v = 0; v < count; ++v)
    sources[bake.source_vertices[v] = order[bake.source_vertices[v]]] = v;

  TrackSources tracks;
  std::vector<std::int32_t> position_tracks(count, no_track);
  std::vector<std::int32_t> normal_tracks(count, no_track);
  const auto track_for = [](std::int32_t& track, std::vector<std::uint32_t>& track_sources,
                            std::uint32_t source) {
    if (track == no_track) {
      track = static_cast<std::int32_t>(track_sources.size());
      track_sources.push_back(source);
    }
    return track;
  };
  for (const std::uint32_t v : sources) {
    const anim::Vertex& source = model.vertices[v];
    BakedVertex vertex{rest.position(v), rest.normal(v), source.uv, pack_color(source.color * tints[v])};
    if (moving[v])
      vertex.position_track = track_for(position_tracks[position_motions[v]], tracks.positions, v);
    if (moving[v] && source.normal != glm::vec3(0)) {
      vertex.normal_track = track_for(normal_tracks[normal_motions[v]], tracks.normals, v);
    }
    if (!weights.empty()) vertex.bones = weights[v];
    bake.vertices.push_back(vertex);
  }
  find_skinning_bones(bake);
  bake.position_tracks = tracks.positions.size();
  bake.normal_tracks = tracks.normals.size();
  return tracks;
}

}  // namespace zoetrope::vat
