#include "zoetrope/anim/pose.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/anim/geometry.hpp"

namespace zoetrope::anim {
namespace {

/// Four floats in one register, where the compiler offers that; skinning is most of a bake's time.
#ifdef __GNUC__
using Lanes = float __attribute__((vector_size(16)));
#else
using Lanes = glm::vec4;
#endif

Lanes lanes(const glm::vec4& v) { return Lanes{v.x, v.y, v.z, v.w}; }

/// A key that is off unit length only by rounding, as one stored in bytes is, stays as it is: that is what
/// glTF's formulas and other players do. Any other would deform the model, and is normalised.
glm::quat to_quat(const float* xyzw, bool always_normalise = false) {
  const glm::quat turn(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
  return !always_normalise && std::abs(glm::dot(turn, turn) - 1) < 0.02F ? turn : glm::normalize(turn);
}

}  // namespace

glm::mat4 Transform::matrix() const {
  const glm::mat3 turn = glm::mat3_cast(rotation);
  return {glm::vec4(turn[0] * scale.x, 0), glm::vec4(turn[1] * scale.y, 0), glm::vec4(turn[2] * scale.z, 0),
          glm::vec4(translation, 1)};
}

void sample(const Channel& channel, float time_s, float* value) {
  const std::vector<float>& times = channel.times_s;
  const bool cubic = channel.interpolation == Channel::Interpolation::cubic;
  const std::size_t width = channel.width;
  const auto key = [&](std::size_t index) {
    return &channel.values[(cubic ? 3 * index + 1 : index) * width];
  };

  const std::size_t next = std::upper_bound(times.begin(), times.end(), time_s) - times.begin();
  if (next == 0 || next == times.size() || channel.interpolation == Channel::Interpolation::step) {
    std::copy_n(key(next == 0 ? 0 : next - 1), width, value);
    return;
  }

  const float span_s = times[next] - times[next - 1];
  const float t = (time_s - times[next - 1]) / span_s;
  const float* from = key(next - 1);
  const float* to = key(next);
  if (cubic) {
    const float* leaving = from + width;
    const float* arriving = to - width;
    const float ease = t * t * (3 - 2 * t);
    for (std::size_t i = 0; i < width; ++i) {
      value[i] =
          glm::mix(from[i], to[i], ease) + span_s * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
    }
  } else if (channel.path == Channel::Path::rotation) {
    const glm::quat turn = glm::slerp(to_quat(from), to_quat(to), t);
    std::copy_n(std::array{turn.x, turn.y, turn.z, turn.w}.begin(), 4, value);
  } else {
    for (std::size_t i = 0; i < width; ++i) value[i] = glm::mix(from[i], to[i], t);
  }
}

bool jumps_at(const Channel& channel, std::size_t key) {
  if (channel.interpolation != Channel::Interpolation::step)
    return channel.times_s[key] == channel.times_s[key - 1];
  const float* value = &channel.values[key * channel.width];
  return !std::equal(value, value + channel.width, value - channel.width);
}

float time_in_clip(double time_s, float duration_s, bool loops) {
  if (duration_s <= 0) return 0;
  return static_cast<float>(loops ? time_s - std::floor(time_s / duration_s) * duration_s
                                  : std::clamp<double>(time_s, 0, duration_s));
}

Pose::Pose(const Model& model)
    : model_(model),
      world_(model.nodes.size()),
      palette_(model.joints.size()),
      frame_blends_(model.frames.size()) {
  const auto is_usual = [](const Node& node) { return node.inherit == Node::Inherit::all; };
  if (!std::all_of(model.nodes.begin(), model.nodes.end(), is_usual))
    scales_apart_.resize(model.nodes.size());
  reset(local_);
  reset(other_);
  blend_frames(0);
  compose();
}

void Pose::reset(Local& local) const {
  local.transforms.resize(model_.nodes.size());
  for (std::size_t i = 0; i < model_.nodes.size(); ++i) local.transforms[i] = model_.nodes[i].rest;
  local.weights = model_.rest_weights;
}

void Pose::sample_into(Local& local, const Clip& clip, float time_s) const {
  reset(local);
  local.shift = clip.duration_s > 0 ? -clip.travel * (time_s / clip.duration_s) : glm::vec3(0);
  if (clip.travel != glm::vec3(0) && !clip.travel_path.times_s.empty()) {
    sample(clip.travel_path, time_s, &local.shift[0]);
    local.shift = -local.shift;
  }
  for (const Channel& channel : clip.channels) {
    std::array<float, 4> xyzw{};
    switch (channel.path) {
      case Channel::Path::translation:
        sample(channel, time_s, &local.transforms[channel.target].translation[0]);
        break;
      case Channel::Path::scale: sample(channel, time_s, &local.transforms[channel.target].scale[0]); break;
      case Channel::Path::weights: sample(channel, time_s, &local.weights[channel.target]); break;
      case Channel::Path::rotation:
        sample(channel, time_s, xyzw.data());
        local.transforms[channel.target].rotation =
            to_quat(xyzw.data(), channel.interpolation == Channel::Interpolation::cubic);
        break;
    }
  }
}

void Pose::blend_frames(float share_of_other) {
  for (std::size_t i = 0; i < frame_blends_.size(); ++i) {
    const VertexFrames::Shape& shape = model_.frames[i]->shape;
    const auto last = static_cast<float>(shape.frames - 1);
    for (const int side : {0, 1}) {
      float frame = std::clamp((side == 0 ? local_ : other_).weights[shape.weight], 0.0F, last);
      // Rounding would otherwise have a second frame read for nothing.
      if (std::abs(frame - std::round(frame)) < 3e-7F * frame) frame = std::round(frame);
      const float share = side == 0 ? 1 - share_of_other : share_of_other;
      frame_blends_[i].frames[2 * side] = static_cast<std::uint32_t>(frame);
      frame_blends_[i].frames[2 * side + 1] = static_cast<std::uint32_t>(std::ceil(frame));
      frame_blends_[i].shares[2 * side] = share * (1 - glm::fract(frame));
      frame_blends_[i].shares[2 * side + 1] = share * glm::fract(frame);
    }
  }
}

glm::mat4 Pose::inherit_apart(std::size_t node) {
  const Node& own = model_.nodes[node];
  const Transform& local = local_.transforms[node];
  ScaleApart& apart = scales_apart_[node];
  if (own.inherit == Node::Inherit::all || own.parent < 0) {
    apart = {own.matrix.value_or(Transform{local.translation, local.rotation}.matrix()),
             own.matrix ? glm::vec3(1) : local.scale};
    if (own.parent >= 0) apart.unscaled = world_[own.parent] * apart.unscaled;
    if (own.parent < 0) apart.unscaled[3] += glm::vec4(local_.shift, 0);
  } else {
    const ScaleApart& above = scales_apart_[own.parent];
    const glm::vec3 inherited = own.inherit == Node::Inherit::scale_by_axis ? above.scale : above.inherited;
    apart = {above.unscaled * Transform{local.translation * above.scale, local.rotation}.matrix(),
             local.scale * inherited, inherited};
  }
  return glm::scale(apart.unscaled, apart.scale);
}

void Pose::compose() {
  for (std::size_t i = 0; i < world_.size(); ++i) {
    if (!scales_apart_.empty()) {
      world_[i] = inherit_apart(i);
      continue;
    }
    const Node& node = model_.nodes[i];
    world_[i] = node.matrix ? *node.matrix : local_.transforms[i].matrix();
    if (node.parent >= 0) {
      world_[i] = world_[node.parent] * world_[i];
    } else {
      world_[i][3] += glm::vec4(local_.shift, 0);
    }
  }
  for (std::size_t i = 0; i < palette_.size(); ++i) {
    palette_[i] = world_[model_.joints[i].node] * model_.joints[i].inverse_bind;
  }
}

void Pose::set(const Clip& clip, float time_s) {
  sample_into(local_, clip, time_s);
  blend_frames(0);
  compose();
}

void Pose::set_blend(const Clip& a, float a_time_s, const Clip& b, float b_time_s, float share_of_b) {
  sample_into(local_, a, a_time_s);
  sample_into(other_, b, b_time_s);
  blend_frames(share_of_b);
  for (std::size_t i = 0; i < world_.size(); ++i) {
    Transform& from = local_.transforms[i];
    const Transform& to = other_.transforms[i];
    from = {glm::mix(from.translation, to.translation, share_of_b),
            glm::slerp(from.rotation, to.rotation, share_of_b), glm::mix(from.scale, to.scale, share_of_b)};
  }
  for (std::size_t i = 0; i < local_.weights.size(); ++i) {
    local_.weights[i] = glm::mix(local_.weights[i], other_.weights[i], share_of_b);
  }
  local_.shift = glm::mix(local_.shift, other_.shift, share_of_b);
  compose();
}

template <auto offsets>
glm::vec3 Pose::frame_offset(int frames, std::uint32_t track) const {
  const VertexFrames& table = *model_.frames[frames];
  const FrameBlend& blend = frame_blends_[frames];
  glm::vec3 sum(0);
  for (int i = 0; i < 4; ++i) {
    if (blend.shares[i] > 0) sum += (table.*offsets)(blend.frames[i])[track] * blend.shares[i];
  }
  return sum;
}

inline void Pose::skin(std::size_t vertex, glm::vec4& out) const {
  glm::vec3 p = model_.vertices[vertex].position;
  for (const Morph& morph : model_.morphs[vertex]) p += morph.position * local_.weights[morph.weight];
  if (const FrameTracks tracks = model_.frame_tracks_of(vertex); tracks.frames >= 0)
    p += frame_offset<&VertexFrames::positions>(tracks.frames, tracks.position);
  Lanes sum{};
  for (const Influence& influence : model_.influences[vertex]) {
    const glm::mat4& m = palette_[influence.joint];
    sum += (lanes(m[0]) * p.x + lanes(m[1]) * p.y + lanes(m[2]) * p.z + lanes(m[3])) * influence.weight;
  }
  out = {sum[0], sum[1], sum[2], sum[3]};
}

glm::vec3 Pose::position(std::size_t vertex) const {
  glm::vec4 result;
  skin(vertex, result);
  return result;
}

void Pose::positions(std::vector<glm::vec4>& out) const {
  out.resize(model_.vertices.size());
  for (std::size_t vertex = 0; vertex < out.size(); ++vertex) skin(vertex, out[vertex]);
}

glm::vec3 Pose::normal(std::size_t vertex) const {
  glm::vec3 n = model_.vertices[vertex].normal;
  for (const Morph& morph : model_.morphs[vertex]) n += morph.normal * local_.weights[morph.weight];
  if (const FrameTracks tracks = model_.frame_tracks_of(vertex); tracks.frames >= 0)
    n += frame_offset<&VertexFrames::normals>(tracks.frames, tracks.normal);
  Lanes along_x{};
  Lanes along_y{};
  Lanes along_z{};
  for (const Influence& influence : model_.influences[vertex]) {
    const glm::mat4& m = palette_[influence.joint];
    along_x += lanes(m[0]) * influence.weight;
    along_y += lanes(m[1]) * influence.weight;
    along_z += lanes(m[2]) * influence.weight;
  }
  n = normal_matrix({along_x[0], along_x[1], along_x[2], along_y[0], along_y[1], along_y[2], along_z[0],
                     along_z[1], along_z[2]}) *
      n;
  const float length = glm::length(n);
  return length > 0 && std::isfinite(length) ? n * (1 / length) : glm::vec3(0, 1, 0);
}

Box Pose::bounds() const {
  Box box;
  for (std::size_t vertex = 0; vertex < model_.vertices.size(); ++vertex) box.add(position(vertex));
  return box;
}

Model subset(const Model& model, std::span<const std::uint32_t> vertices) {
  Model part{.name = model.name,
             .nodes = model.nodes,
             .joints = model.joints,
             .rest_weights = model.rest_weights,
             .frames = model.frames};
  const auto copy = [](auto& to, const auto& items) {
    to.items.insert(to.items.end(), items.begin(), items.end());
    to.end_vertex();
  };
  for (const std::uint32_t vertex : vertices) {
    part.vertices.push_back(model.vertices[vertex]);
    copy(part.influences, model.influences[vertex]);
    copy(part.morphs, model.morphs[vertex]);
    if (!model.frames.empty()) part.frame_tracks.push_back(model.frame_tracks_of(vertex));
  }
  return part;
}

}  // namespace zoetrope::anim
