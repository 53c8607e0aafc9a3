#include "zoetrope/anim/pose.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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

float time_in_clip(double time_s, float duration_s, bool loops) {
  if (duration_s <= 0) return 0;
  return static_cast<float>(loops ? time_s - std::floor(time_s / duration_s) * duration_s
                                  : std::clamp<double>(time_s, 0, duration_s));
}

Pose::Pose(const Model& model) : model_(model), world_(model.nodes.size()), palette_(model.joints.size()) {
  reset(local_);
  reset(other_);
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

void Pose::compose() {
  for (std::size_t i = 0; i < world_.size(); ++i) {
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
  compose();
}

void Pose::set_blend(const Clip& a, float a_time_s, const Clip& b, float b_time_s, float share_of_b) {
  sample_into(local_, a, a_time_s);
  sample_into(other_, b, b_time_s);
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

inline void Pose::skin(std::size_t vertex, glm::vec4& out) const {
  glm::vec3 p = model_.vertices[vertex].position;
  for (const Morph& morph : model_.morphs[vertex]) p += morph.position * local_.weights[morph.weight];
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
  Model part{
      .name = model.name, .nodes = model.nodes, .joints = model.joints, .rest_weights = model.rest_weights};
  const auto copy = [](auto& to, const auto& items) {
    to.items.insert(to.items.end(), items.begin(), items.end());
    to.end_vertex();
  };
  for (const std::uint32_t vertex : vertices) {
    part.vertices.push_back(model.vertices[vertex]);
    copy(part.influences, model.influences[vertex]);
    copy(part.morphs, model.morphs[vertex]);
  }
  return part;
}

}  // namespace zoetrope::anim
