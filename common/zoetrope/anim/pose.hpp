// Skeletal animation on the CPU: sampling clips, composing the hierarchy and skinning vertices.
#pragma once

#include <array>

#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

/// Writes the channel's `width` numbers at a time, held at its ends.
void sample(const Channel& channel, float time_s, float* value);

/// Whether its value jumps at this key, which is not the first.
bool jumps_at(const Channel& channel, std::size_t key);

/// A time within a clip of this length: wrapped if it loops, held at its ends if not.
float time_in_clip(double time_s, float duration_s, bool loops);

/// One pose of a model, which must outlive it. It starts at rest, and never allocates after that.
class Pose {
 public:
  explicit Pose(const Model& model);

  /// `time_s` is within the clip.
  void set(const Clip& clip, float time_s);

  /// Blends the joints' local transforms, from clip `a` at `share_of_b` 0 to clip `b` at 1.
  void set_blend(const Clip& a, float a_time_s, const Clip& b, float b_time_s, float share_of_b);

  /// From each node's space to the model's.
  std::span<const glm::mat4> nodes() const { return world_; }

  /// From each joint's bind space to the model's.
  std::span<const glm::mat4> palette() const { return palette_; }
  std::span<const float> weights() const { return local_.weights; }

  /// The frames that one of the model's vertex frames blends: two of each clip.
  struct FrameBlend {
    std::array<std::uint32_t, 4> frames{};
    glm::vec4 shares{};
  };
  std::span<const FrameBlend> frame_blends() const { return frame_blends_; }

  glm::vec3 position(std::size_t vertex) const;

  /// Of unit length; some fixed direction where the vertex has none.
  glm::vec3 normal(std::size_t vertex) const;

  /// Every vertex's position, in x, y and z; several times faster than asking for each.
  void positions(std::vector<glm::vec4>& out) const;

  Box bounds() const;

 private:
  struct Local {
    std::vector<Transform> transforms;
    std::vector<float> weights;
    glm::vec3 shift{0};
  };

  /// A node's matrix is `unscaled` times `scale`, of which `inherited` came from above.
  struct ScaleApart {
    glm::mat4 unscaled{1};
    glm::vec3 scale{1};
    glm::vec3 inherited{1};
  };

  void reset(Local& local) const;
  void sample_into(Local& local, const Clip& clip, float time_s) const;
  void blend_frames(float share_of_other);
  void compose();
  glm::mat4 inherit_apart(std::size_t node);
  template <auto offsets>
  glm::vec3 frame_offset(int frames, std::uint32_t track) const;
  void skin(std::size_t vertex, glm::vec4& out) const;

  const Model& model_;
  Local local_;
  Local other_;
  std::vector<glm::mat4> world_;
  std::vector<glm::mat4> palette_;
  std::vector<ScaleApart> scales_apart_;  ///< For each node, if any inherits otherwise than in glTF.
  std::vector<FrameBlend> frame_blends_;
};

/// The same skeleton with only these vertices, in this order, and no triangles, images or clips. Posing it
/// reads memory from front to back.
Model subset(const Model& model, std::span<const std::uint32_t> vertices);

}  // namespace zoetrope::anim
