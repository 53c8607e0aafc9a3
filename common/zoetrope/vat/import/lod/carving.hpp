// Space carving: a LOD is drawn in many poses, each along its own axis, and what no view sees through is
// inside. Unlike a winding number, this needs no closed mesh.
#pragma once

#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/import/lod/depth_ranges.hpp"

namespace zoetrope::vat {

class Carving {
 public:
  /// The bake must outlive it.
  Carving(const Bake& bake, const Level& lod, std::span<const Moment> poses);

  /// Whether each point stays inside while it rides the bone.
  std::vector<bool> inside(std::size_t bone, std::span<const glm::vec3> points) const;

  /// The factor on an ellipsoid's axes with which it just stays inside; at most `most`.
  float room_for(const Occluder& shape, float most) const;

 private:
  struct View {
    Moment pose;
    glm::mat4 pixel_from_model{1};
    DepthRanges depths;
  };

  glm::mat4 pixel_from_bone(const View& view, std::size_t bone) const;

  const Bake& bake_;
  std::vector<View> views_;
};

}  // namespace zoetrope::vat
