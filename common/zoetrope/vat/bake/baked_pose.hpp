// A bake posed on the CPU, as shaders/crowd/tuned.vert poses it.
#pragma once

#include "zoetrope/vat/bake/bones.hpp"

namespace zoetrope::vat {

/// A time within one of a bake's clips.
struct Moment {
  int clip = 0;
  float time_s = 0;
};

/// The bake must outlive it, and keep its skeleton and clips. It never allocates once made.
class BakedPose {
 public:
  explicit BakedPose(const Bake& bake, Moment moment = {});

  void set(Moment moment);

  glm::vec3 position(const BakedVertex& vertex) const {
    const glm::vec4 bound(bake_.position(*clip_, rows_, vertex), 1);
    glm::vec4 sum = vertex.bones[0].weight == 0 ? bound : glm::vec4(0);
    for (const BoneWeight& influence : used(vertex.bones))
      sum += palette_[influence.bone] * bound * influence.share();
    return sum;
  }

  /// Of unit length.
  glm::vec3 normal(const BakedVertex& vertex) const;

  /// How the vertex moves if its rest position does.
  glm::mat3 jacobian(const BakedVertex& vertex) const;

 private:
  const Bake& bake_;
  const BakedClip* clip_ = nullptr;
  RowBlend rows_;
  RowBlend normal_rows_;
  std::vector<glm::mat4> palette_;
};

/// Vertices of the full mesh that stand for its outline in any pose: all of a small one, or else those that
/// lie farthest out on each bone, and a spread of those with tracks.
std::vector<BakedVertex> outline_vertices(const Bake& bake, Wearers outfits = everyone);

/// The box round these vertices throughout a clip.
anim::Box measure_bounds(const Bake& bake, int clip, std::span<const BakedVertex> vertices);

}  // namespace zoetrope::vat
