// How a bake's numbers are coded and laid out in texels.
#pragma once

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// Sets `skinning_bones` from the vertices.
void find_skinning_bones(Bake& bake);

/// Sets the clip's range to hold `offsets`, and makes room for its rows.
void allocate(const Bake& bake, BakedClip& clip, const anim::Box& offsets);

/// Turns offsets into the nearest codes that a clip can store.
class Quantiser {
 public:
  explicit Quantiser(const BakedClip& clip)
      : least_(clip.offset_min),
        step_(clip.code_grain()),
        steps_per_unit_(largest_code / glm::vec3(step_) / glm::max(clip.offset_size, 1e-30F)),
        most_steps_(65536 / step_ - 1) {}

  glm::ivec3 operator()(glm::vec3 offset) const {
    // In this order, max() turns what is not a number into 0.
    const glm::vec3 steps = glm::max(glm::vec3(0), (offset - least_) * steps_per_unit_);
    return glm::ivec3(glm::min(steps, most_steps_) + 0.5F) * step_;
  }

 private:
  glm::vec3 least_;
  glm::ivec3 step_;
  glm::vec3 steps_per_unit_;
  glm::vec3 most_steps_;
};

std::uint64_t bytes_in(const MeshFrame& frame);

glm::u8vec2 encode_normal(glm::vec3 normal);

glm::vec3 decode_normal(glm::u8vec2 code);

/// Texels lie end to end in an array texture of a shape that every ES 3.0 device takes. Its layers are as low
/// as they can be, so that little of the last one is wasted.
struct TexelGrid {
  static constexpr int width = 2048;
  static constexpr int most_layers = 256;

  explicit TexelGrid(std::uint64_t texels);
  int height() const { return 1 << height_shift; }
  std::uint64_t texels() const { return std::uint64_t{width} * height() * layers; }

  int height_shift = 0;
  int layers = 1;
};

/// Linear colour as BakedVertex holds it.
inline glm::u16vec4 pack_color(glm::vec4 color) { return glm::clamp(color, 0.0F, 1.0F) * 65535.0F + 0.5F; }

}  // namespace zoetrope::vat
