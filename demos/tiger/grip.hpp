// The selected part as it was when a drag began, and the edits that the drag makes of it.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/rig/legs.hpp"

#include "studio.hpp"

namespace zoetrope::rig::demo {

/// The creature as it was last shown.
struct Sight {
  scene::View view;  ///< In the creature's space.
  std::vector<glm::mat4> world;
  float pixel_ratio = 1;
};

/// Each edit counts from the start of the drag. At rest it changes the part, and otherwise the held key.
class Grip {
 public:
  Grip(const Studio& studio, const Sight& sight);

  /// Whether moving it bends a leg.
  bool is_paw() const { return leg_.has_value(); }

  /// With symmetry, a part in the middle is to stay there unless its handle says otherwise.
  bool is_centred() const { return is_centred_; }

  void turn(Studio& studio, glm::vec3 angles_deg) const;

  /// `by` is in the creature's space.
  void move(Studio& studio, glm::vec3 by) const;

  /// At rest: moves one face of its bounds outward.
  void push(Studio& studio, Face face, float distance) const;

  /// In a key: lengthens it along one of its axes.
  void stretch(Studio& studio, int axis, float distance) const;

 private:
  int part_;
  glm::vec3 pivot_;
  anim::Box box_;
  Pose keyed_;
  Posture shown_;
  std::vector<glm::mat4> world_;
  std::optional<Leg> leg_;
  bool is_centred_;
};

/// The angles that the rings show: the part's at rest, or the held key's.
glm::vec3 edited_angles(const Studio& studio);

}  // namespace zoetrope::rig::demo
