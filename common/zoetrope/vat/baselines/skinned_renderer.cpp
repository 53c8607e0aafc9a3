#include "zoetrope/vat/baselines/skinned_renderer.hpp"

#include <algorithm>

namespace zoetrope::vat {
namespace {

/// Both textures are lists of texels, this many to a row. As in shaders/crowd/skinned.vert.
constexpr std::size_t row_texels = 2048;
constexpr std::size_t inline_influences = 4;

struct SkinnedVertex {
  anim::Vertex vertex;
  glm::ivec4 joints{};
  glm::vec4 weights{};
  glm::ivec3
      extras{};  ///< Where its further influences start in the extras, how many, and how many morphs follow.

  /// Its offsets in the first vertex frame, among the extras; a frame's size, or 0; and the blend, in a pose.
  glm::ivec4 frames{};
};
static_assert(sizeof(SkinnedVertex) == 108, "the attribute offsets assume no padding");

int rows_for(std::size_t texels) {
  return static_cast<int>(std::max<std::size_t>((texels + row_texels - 1) / row_texels, 1));
}

gl::Texture list_texture(gl::Device& device, std::vector<glm::vec4>& texels) {
  const int rows = rows_for(texels.size());
  texels.resize(rows * row_texels);
  return {
      device,
      {.width = row_texels, .height = rows, .format = gl::Format::rgba32f, .contents = io::bytes_of(texels)}};
}

SkinnedVertex pack(const anim::Model& model, std::size_t v, std::vector<glm::vec4>& extras) {
  SkinnedVertex packed{model.vertices[v]};
  packed.extras.x = static_cast<int>(extras.size());
  const std::span<const anim::Influence> influences = model.influences[v];
  for (std::size_t i = 0; i < influences.size(); ++i) {
    if (i < inline_influences) {
      packed.joints[static_cast<int>(i)] = static_cast<int>(influences[i].joint);
      packed.weights[static_cast<int>(i)] = influences[i].weight;
    } else {
      extras.emplace_back(influences[i].joint, influences[i].weight, 0, 0);
      ++packed.extras.y;
    }
  }
  for (const anim::Morph& morph : model.morphs[v]) {
    extras.emplace_back(morph.position, morph.weight);
    extras.emplace_back(morph.normal, 0);
    ++packed.extras.z;
  }
  return packed;
}

}  // namespace

SkinnedRenderer::SkinnedRenderer(gl::Device& device, const anim::Model& model)
    : device_(device),
      model_(model),
      pose_(model),
      surfaces_(device, "crowd/skinned.vert", model.images),
      indices_(device, model.indices, model.vertices.size()),
      texels_per_pose_(1 + 3 * model.joints.size() + model.rest_weights.size() + 2 * model.frames.size()) {
  std::vector<SkinnedVertex> vertices;
  std::vector<glm::vec4> extras;
  vertices.reserve(model.vertices.size());
  std::vector<std::size_t> first_offsets;
  for (const auto& frames : model.frames) {
    first_offsets.push_back(extras.size());
    for (std::size_t frame = 0; frame < frames->shape.frames; ++frame) {
      for (const std::span<const glm::vec3> offsets : {frames->positions(frame), frames->normals(frame)}) {
        for (const glm::vec3 offset : offsets) extras.emplace_back(offset, 0);
      }
    }
  }
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    SkinnedVertex& vertex = vertices.emplace_back(pack(model, v, extras));
    const auto [frames, position, normal] = model.frame_tracks_of(v);
    if (frames < 0) continue;
    const anim::VertexFrames::Shape& shape = model.frames[frames]->shape;
    vertex.frames = {first_offsets[frames] + position, first_offsets[frames] + shape.position_tracks + normal,
                     shape.position_tracks + shape.normal_tracks,
                     texels_per_pose_ - 2 * (model.frames.size() - frames)};
  }
  if (!extras.empty()) variants_ = Surfaces::extras;
  extras_ = list_texture(device, extras);

  using gl::Scalar;
  vertices_ = gl::Buffer(device, {.contents = io::bytes_of(vertices)});
  mesh_ = gl::Mesh(device, {.streams = {{vertices_,
                                         sizeof(SkinnedVertex),
                                         {{0, Scalar::f32, 3, offsetof(anim::Vertex, position)},
                                          {1, Scalar::f32, 3, offsetof(anim::Vertex, normal)},
                                          {2, Scalar::f32, 2, offsetof(anim::Vertex, uv)},
                                          {3, Scalar::f32, 4, offsetof(anim::Vertex, color)},
                                          {4, Scalar::i32, 4, offsetof(SkinnedVertex, joints)},
                                          {5, Scalar::f32, 4, offsetof(SkinnedVertex, weights)},
                                          {6, Scalar::i32, 3, offsetof(SkinnedVertex, extras)},
                                          {7, Scalar::i32, 4, offsetof(SkinnedVertex, frames)}}}},
                            .indices = &indices_.buffer,
                            .index_type = indices_.type});
}

std::size_t SkinnedRenderer::upload_poses(std::span<const Character> characters, double time_s) {
  constexpr std::size_t most_texels = 256 * row_texels;
  const std::size_t count =
      std::min(characters.size(), std::max<std::size_t>(most_texels / texels_per_pose_, 1));
  if (count * texels_per_pose_ > pose_texels_.size()) {
    pose_texels_.resize(count * texels_per_pose_);
    poses_ = list_texture(device_, pose_texels_);
  }

  glm::vec4* out = pose_texels_.data();
  for (const Character& character : characters.first(count)) {
    const auto time_of = [&](const Playback& playback) {
      const anim::Clip& clip = model_.clips[playback.clip];
      return anim::time_in_clip(character.clip_time_s(playback, time_s), clip.duration_s,
                                clip.loops && !playback.once);
    };
    const anim::Clip& playing = model_.clips[character.playing.clip];
    if (const float share = character.share_of_previous(time_s); share > 0) {
      pose_.set_blend(playing, time_of(character.playing), model_.clips[character.previous.clip],
                      time_of(character.previous), share);
    } else {
      pose_.set(playing, time_of(character.playing));
    }

    *out++ = {character.tint, 1};
    const glm::mat4 world_from_model = character.world_from_model(time_s, model_.forward);
    for (const glm::mat4& joint : pose_.palette()) {
      const glm::mat4 rows = glm::transpose(world_from_model * joint);
      for (int row = 0; row < 3; ++row) *out++ = rows[row];
    }
    for (const float weight : pose_.weights()) *out++ = glm::vec4(weight);
    for (const auto& [frames, shares] : pose_.frame_blends()) {
      *out++ = {frames[0], frames[1], frames[2], frames[3]};
      *out++ = shares;
    }
  }
  poses_.write({0, 0, row_texels, rows_for(count * texels_per_pose_)}, io::bytes_of(pose_texels_));
  return count;
}

void SkinnedRenderer::set_uniforms(const gl::Program& program) const {
  program.set("u_poses", poses_);
  program.set("u_extras", extras_);
  program.set("u_texels_per_pose", static_cast<int>(texels_per_pose_));
  program.set("u_joint_count", static_cast<int>(model_.joints.size()));
}

void SkinnedRenderer::draw(const scene::Frame& frame, std::span<const Character> characters) {
  while (!characters.empty()) {
    const std::size_t count = upload_poses(characters, frame.time_s);
    for (const anim::Part& part : model_.parts) {
      const gl::Program& program = surfaces_.prepare(part, frame, variants_);
      set_uniforms(program);
      gl::Draw draw = Surfaces::draw_of(frame, part, program, mesh_);
      draw.instances = static_cast<int>(count);
      device_.draw(draw);
    }
    characters = characters.subspan(count);
  }
}

std::vector<glm::vec3> SkinnedRenderer::capture(const Character& character, double time_s) {
  upload_poses({&character, 1}, time_s);
  return surfaces_.capture(mesh_, model_.vertices.size(), variants_,
                           [&](const gl::Program& program) { set_uniforms(program); });
}

}  // namespace zoetrope::vat
