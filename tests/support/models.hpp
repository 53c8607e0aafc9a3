// Small animated models, made in code.
#pragma once

#include <cmath>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/import/baker/baker.hpp"
#include "zoetrope/vat/import/files/bake_writer.hpp"
#include "zoetrope/vat/import/lod/levels.hpp"

namespace zoetrope::test {

using anim::Channel;

inline void add_vertex(anim::Model& model, const anim::Vertex& vertex,
                       std::initializer_list<anim::Influence> influences) {
  model.vertices.push_back(vertex);
  model.influences.items.insert(model.influences.items.end(), influences);
  model.influences.end_vertex();
  model.morphs.end_vertex();
}

inline void finish_part(anim::Model& model, bool flat = false) {
  model.parts = {{0, static_cast<std::uint32_t>(model.indices.size()), {}, flat}};
}

/// A node's turn about an axis, through these angles at evenly spread times.
inline Channel turning(int node, glm::vec3 axis, const std::vector<float>& angles_rad, float duration_s) {
  Channel channel{Channel::Path::rotation, node, 4};
  for (const float angle : angles_rad) {
    const glm::quat q = glm::angleAxis(angle, axis);
    channel.times_s.push_back(duration_s * static_cast<float>(channel.times_s.size()) /
                              static_cast<float>(angles_rad.size() - 1));
    channel.values.insert(channel.values.end(), {q.x, q.y, q.z, q.w});
  }
  return channel;
}

/// A cube from -1 to 1 with hard edges, on one node, with no clips.
inline anim::Model cube() {
  anim::Model model{.name = "cube", .nodes = {{"cube"}}, .joints = {{}}};
  for (int face = 0; face < 6; ++face) {
    const float side = face < 3 ? 1.0F : -1.0F;
    const glm::mat3 axes(1);
    const glm::vec3 normal = axes[face % 3] * side, u = axes[(face + 1) % 3] * side, v = axes[(face + 2) % 3];
    const auto first = static_cast<std::uint32_t>(model.vertices.size());
    for (const glm::vec3 corner : {-u - v, u - v, u + v, v - u})
      add_vertex(model, {normal + corner, normal}, {{0, 1}});
    model.indices.insert(model.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  finish_part(model);
  return model;
}

/// A spindle 4 long that stands on the origin and bends on two joints, with `rings` times `around` vertices
/// and the clips "sway" and "bow".
inline anim::Model worm(int rings = 24, int around = 16) {
  anim::Model model{.name = "worm", .nodes = {{"root"}, {"top", 0, {{0, 2, 0}}}}};
  model.joints = {{0}, {1, anim::Transform{{0, -2, 0}}.matrix()}};
  for (int ring = 0; ring < rings; ++ring) {
    const float along = static_cast<float>(ring) / static_cast<float>(rings - 1);
    for (int k = 0; k < around; ++k) {
      const float angle = 6.2831853F * static_cast<float>(k) / static_cast<float>(around);
      const glm::vec3 out(std::sin(angle), 0, std::cos(angle));
      const glm::vec3 position =
          out * (0.02F + 0.8F * std::sin(3.14159F * along)) + glm::vec3(0, 4 * along, 0);
      const float top = glm::smoothstep(0.0F, 1.0F, along);
      add_vertex(model, {position, out, {}, {0.9F, 0.2F + 0.6F * along, 0.1F, 1}}, {{0, 1 - top}, {1, top}});
      const auto here = static_cast<std::uint32_t>(ring * around + k),
                 next = static_cast<std::uint32_t>(ring * around + (k + 1) % around);
      if (ring > 0)
        model.indices.insert(model.indices.end(),
                             {here - around, next - around, next, here - around, next, here});
    }
  }
  finish_part(model);
  model.clips = {{"sway", 1, {turning(1, {0, 0, 1}, {0, 0.9F, 0, -0.9F, 0}, 1)}},
                 {"bow", 2, {turning(0, {1, 0, 0}, {0, 1.2F}, 2)}}};
  return model;
}

/// Adds a small cube in a colour, as a mesh of its own that follows one joint.
inline void add_stud(anim::Model& model, glm::vec3 centre, float half, std::uint32_t joint,
                     const std::string& name, glm::vec4 color = glm::vec4(1)) {
  const anim::Model stud = cube();
  model.parts.push_back({static_cast<std::uint32_t>(model.indices.size()),
                         36,
                         {.color = color, .name = name + " paint"},
                         false,
                         name});
  for (const std::uint32_t index : stud.indices)
    model.indices.push_back(static_cast<std::uint32_t>(model.vertices.size()) + index);
  for (const anim::Vertex& vertex : stud.vertices)
    add_vertex(model, {centre + vertex.position * half, vertex.normal}, {{joint, 1}});
}

/// A worm with a blue "head", and 60 "studs" strewn over its lowest quarter.
inline anim::Model studded_worm() {
  anim::Model model = worm();
  model.parts[0].mesh = "body";
  add_stud(model, {0, 4, 0}, 0.45F, 1, "head", {0.1F, 0.2F, 0.9F, 1});
  for (std::size_t stud = 0; stud < 60; ++stud)
    add_stud(model, model.vertices[16 + stud * 7 % 80].position, 0.06F, 0, "studs");
  return model;
}

/// Gives every other vertex a morph target, which the first clip plays.
inline void add_morph(anim::Model& model) {
  model.morphs = {};
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    if (v % 2 == 0) model.morphs.items.push_back({0, model.vertices[v].normal * 0.5F, {0, 0.3F, 0}});
    model.morphs.end_vertex();
  }
  model.rest_weights = {0.25F};
  model.clips[0].channels.push_back(
      {Channel::Path::weights, 0, 1, Channel::Interpolation::linear, {0, 0.4F, 1}, {0, 1, 0.2F}});
}

/// Channels of every kind on both of a worm's nodes, with keys at some of the 24ths of a second.
inline anim::Clip random_clip(io::Random& random) {
  anim::Clip clip{"random"};
  for (int i = random.integer(1, 3); i > 0; --i) {
    const auto path = static_cast<Channel::Path>(i - 1);
    Channel channel{path, random.integer(0, 1), path == Channel::Path::rotation ? 4 : 3,
                    static_cast<Channel::Interpolation>(random.integer(0, 2))};
    for (int frame = random.integer(0, 6), keys = random.integer(2, 5); keys > 0;
         --keys, frame += random.integer(4, 12)) {
      channel.times_s.push_back(static_cast<float>(frame) / 24);
      for (int k = channel.interpolation == Channel::Interpolation::cubic ? 3 : 1; k > 0; --k) {
        for (int c = 0; c < channel.width; ++c) channel.values.push_back(random.uniform(0.5F, 1.2F));
      }
    }
    clip.duration_s = std::max(clip.duration_s, channel.times_s.back());
    clip.channels.push_back(channel);
  }
  return clip;
}

inline vat::Bake baked(const anim::Model& model, const vat::BakeOptions& options = {},
                       io::Warnings* warnings = nullptr) {
  vat::Baker baker(model, options);
  baker.finish();
  io::Warnings ignored;
  vat::Bake bake = baker.result(warnings != nullptr ? warnings : &ignored);
  vat::LevelBuilder(bake).finish();
  return bake;
}

/// The bake as a folder of files in memory.
inline io::Inputs written(vat::BakeWriter& writer) {
  writer.finish();
  const auto files = std::make_shared<io::MemoryFiles>();
  for (const io::OutputFile& file : writer.files()) files->add("bake/" + file.name, file.contents);
  return {files, {"bake"}};
}

/// The largest distance of a baked vertex from the skinned one.
inline float error_at(const anim::Model& model, const vat::Bake& bake, int clip, float time_s) {
  anim::Pose pose(model);
  pose.set(model.clips[clip], time_s);
  const vat::BakedPose played(bake, {clip, time_s});
  float worst = 0;
  for (std::size_t v = 0; v < model.vertices.size(); ++v)
    worst = std::max(
        worst, glm::distance(played.position(bake.vertices[bake.source_vertices[v]]), pose.position(v)));
  return worst;
}

}  // namespace zoetrope::test
