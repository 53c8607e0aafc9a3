#include "zoetrope/anim/import/dual_quaternions.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"

namespace zoetrope::anim {
namespace {

/// A joint's matrix as a scale followed by a rigid motion.
struct DualJoint {
  glm::vec4 real;
  glm::vec4 dual;
  glm::vec3 scale;
  glm::mat4 inverse;
};

class DualQuaternionSampler {
 public:
  DualQuaternionSampler(Model& model, const DualQuaternionSkin& skin)
      : model_(model),
        skin_(skin),
        builder_(model, skin.vertices),
        pose_(model),
        joints_(model.joints.size()) {
    Box box;
    for (const VertexOfPoint one : builder_.position_tracks()) {
      box.add(model.vertices[one.vertex].position);
      for (const Influence& influence : model.influences[one.vertex]) used_joints_.push_back(influence.joint);
    }
    sort_unique(used_joints_);
    // What a bake's usual tolerance leaves over.
    tolerance_ = 6e-5F * box.diagonal();
    builder_.add_frame(offsets(true));
  }

  void run() && {
    for (Clip& clip : model_.clips) sample_clip(clip);
    std::move(builder_).finish();
  }

 private:
  struct Frame {
    float time_s;
    std::vector<glm::vec3> offsets;
  };

  /// What to add to a position (w is 1) or a normal (w is 0) so that the vertex's heaviest joint alone takes
  /// it to where the skin does.
  glm::vec3 offset_of(VertexOfPoint one, const glm::vec4& value) const {
    const std::span<const Influence> influences = model_.influences[one.vertex];
    const DualJoint& heaviest = joints_[influences[0].joint];
    const float share = skin_.shares[one.point];
    glm::vec4 linear(0);
    glm::vec4 real(0);
    glm::vec4 dual(0);
    glm::vec3 scale(0);
    for (const auto& [number, weight] : influences) {
      const DualJoint& joint = joints_[number];
      const float signed_weight = glm::dot(joint.real, heaviest.real) < 0 ? -weight : weight;
      real += joint.real * signed_weight;
      dual += joint.dual * signed_weight;
      scale += joint.scale * weight;
      if (share < 1) linear += pose_.palette()[number] * value * weight;
    }
    const float to_unit = 1 / glm::length(real);
    const glm::quat rotation = from_xyzw(real * to_unit);
    const glm::vec3 shift = xyzw(from_xyzw(dual * to_unit) * glm::conjugate(rotation));
    const glm::vec3 blended = rotation * (glm::vec3(value) * scale) + shift * (2 * value.w);
    const glm::vec3 offset =
        heaviest.inverse * glm::vec4(glm::mix(glm::vec3(linear), blended, share), value.w) - value;
    // A joint that is scaled to nothing has no inverse, and its vertices shrink with it.
    return std::isfinite(glm::dot(offset, offset)) ? offset : glm::vec3(0);
  }

  /// In the present pose.
  std::vector<glm::vec3> offsets(bool with_normals) {
    for (const std::uint32_t number : used_joints_) {
      const glm::mat4& matrix = pose_.palette()[number];
      const Transform parts = decomposed(matrix);
      joints_[number] = {xyzw(parts.rotation), xyzw(glm::quat(0, parts.translation / 2.0F) * parts.rotation),
                         parts.scale, glm::inverse(matrix)};
    }
    const auto morphed = [&](std::uint32_t vertex, glm::vec3 Vertex::*vector, glm::vec3 Morph::*change) {
      glm::vec3 value = model_.vertices[vertex].*vector;
      for (const Morph& morph : model_.morphs[vertex]) value += morph.*change * pose_.weights()[morph.weight];
      return value;
    };
    std::vector<glm::vec3> result;
    result.reserve(builder_.position_tracks().size() + builder_.normal_tracks().size());
    for (const VertexOfPoint one : builder_.position_tracks())
      result.push_back(offset_of(one, {morphed(one.vertex, &Vertex::position, &Morph::position), 1}));
    if (!with_normals) return result;
    for (const VertexOfPoint one : builder_.normal_tracks())
      result.push_back(offset_of(one, {morphed(one.vertex, &Vertex::normal, &Morph::normal), 0}));
    return result;
  }

  Frame frame_at(const Clip& clip, float time_s, bool with_normals = true) {
    pose_.set(clip, time_s);
    return {time_s, offsets(with_normals)};
  }

  bool strays(const Frame& from, const Frame& to, const Frame& between) const {
    const float share = (between.time_s - from.time_s) / (to.time_s - from.time_s);
    for (std::size_t i = 0; i < builder_.position_tracks().size(); ++i) {
      if (glm::distance(glm::mix(from.offsets[i], to.offsets[i], share), between.offsets[i]) > tolerance_)
        return true;
    }
    return false;
  }

  /// Adds the frames after `from`, up to `to`. `keys_s` are the clip's keys between the two. Each level of
  /// the recursion halves those, or else the time.
  void refine(const Clip& clip, const Frame& from, const Frame& to, std::span<const float> keys_s,
              Channel& out) {
    constexpr float shortest_s = 1.0F / 500;
    const float length_s = to.time_s - from.time_s;
    const auto strays_at = [&](float time_s) { return strays(from, to, frame_at(clip, time_s, false)); };
    const auto strays_at_share = [&](float share) { return strays_at(from.time_s + share * length_s); };
    const auto strays_off_centre = [&] {
      constexpr float frame_s = 1.0F / 20;  // Within a frame, the middle is the worst.
      return std::any_of(keys_s.begin(), keys_s.end(), strays_at) ||
             (length_s > frame_s && (strays_at_share(0.2113F) || strays_at_share(0.7887F)));
    };
    if (length_s > shortest_s && (strays_at_share(0.5F) || strays_off_centre())) {
      const std::size_t half = keys_s.size() / 2;
      const Frame middle = frame_at(clip, keys_s.empty() ? from.time_s + length_s / 2 : keys_s[half]);
      refine(clip, from, middle, keys_s.first(half), out);
      refine(clip, middle, to, keys_s.subspan(std::min(half + 1, keys_s.size())), out);
      return;
    }
    out.times_s.push_back(to.time_s);
    out.values.push_back(builder_.add_frame(to.offsets));
  }

  void sample_clip(Clip& clip) {
    std::vector<float> keys_s;
    std::vector<float> starts_s = {0};  // Of the stretches between jumps.
    for (const Channel& channel : clip.channels) {
      for (std::size_t key = 0; key < channel.times_s.size(); ++key) {
        const float time_s = channel.times_s[key];
        if (time_s > 0 && time_s <= clip.duration_s)
          (key > 0 && jumps_at(channel, key) ? starts_s : keys_s).push_back(time_s);
      }
    }
    sort_unique(keys_s);
    sort_unique(starts_s);

    Channel channel{Channel::Path::weights, builder_.weight(), 1};
    for (std::size_t i = 0; i < starts_s.size(); ++i) {
      const Frame from = frame_at(clip, starts_s[i]);
      channel.times_s.push_back(from.time_s);
      channel.values.push_back(builder_.add_frame(from.offsets));
      const bool is_last = i + 1 == starts_s.size();
      const float end_s = is_last ? clip.duration_s : starts_s[i + 1];
      if (end_s == from.time_s) continue;
      Frame to = frame_at(clip, is_last ? end_s : std::nextafter(end_s, 0.0F));
      to.time_s = end_s;
      const auto first = std::upper_bound(keys_s.begin(), keys_s.end(), from.time_s);
      const auto last = std::lower_bound(first, keys_s.end(), end_s);
      refine(clip, from, to, std::span(keys_s).subspan(first - keys_s.begin(), last - first), channel);
    }
    clip.channels.push_back(std::move(channel));
  }

  Model& model_;
  const DualQuaternionSkin& skin_;
  FramesBuilder builder_;
  Pose pose_;
  std::vector<DualJoint> joints_;
  std::vector<std::uint32_t> used_joints_;
  float tolerance_ = 0;
};

}  // namespace

void sample_dual_quaternions(Model& model, const DualQuaternionSkin& skin) {
  DualQuaternionSampler(model, skin).run();
  PerVertex<Influence> influences;
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    const std::span<const Influence> own = model.influences[v];
    if (model.frame_tracks[v].frames + 1 == std::ssize(model.frames)) {
      influences.items.push_back({own[0].joint, 1});
    } else {
      influences.items.insert(influences.items.end(), own.begin(), own.end());
    }
    influences.end_vertex();
  }
  model.influences = std::move(influences);
}

}  // namespace zoetrope::anim
