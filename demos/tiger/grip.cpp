#include "grip.hpp"

#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/tree.hpp"

#include "editor/build.hpp"
#include "editor/edit.hpp"
#include "editor/sides.hpp"

namespace zoetrope::rig::demo {

glm::vec3 edited_angles(const Studio& studio) {
  const int part = studio.cursor().part;
  return studio.building() ? studio.rig().parts[part].rest_deg
                           : studio.document.key().pose.rotations_deg[part];
}

Grip::Grip(const Studio& studio, const Sight& sight)
    : part_(studio.cursor().part),
      pivot_(studio.rig().parts[part_].pivot),
      box_(bounds(studio.rig().parts[part_])),
      keyed_(studio.document.key().pose),
      shown_(studio.player.posture()),
      world_(sight.world),
      is_centred_(studio.tools.symmetric && side_of(studio.rig(), part_) == 0) {
  compose(studio.rig(), shown_, world_);
  for (const Leg& leg : legs_of(studio.rig())) {
    if (leg.paw() == part_ && !studio.building()) leg_ = leg;
  }
}

void Grip::turn(Studio& studio, glm::vec3 angles_deg) const {
  angles_deg = tidy_angles(glm::round(angles_deg * 10.0F) / 10.0F);
  if (!studio.building())
    return studio.adjust_pose("turning a part", part_,
                              [=, part = part_](Pose& pose) { pose.rotations_deg[part] = angles_deg; });
  studio.adjust_part("turning a part", [=](Rig& rig, int part, glm::vec3 flip) {
    rig.parts[part].rest_deg = angles_deg * flip * flip.x;
  });
}

void Grip::move(Studio& studio, glm::vec3 by) const {
  const Rig& rig = studio.rig();
  if (leg_) {
    Footing footing = footing_of(*leg_, world_);
    footing.sole +=
        glm::vec3(by.x, std::max(by.y, -std::max(footing.sole.y, 0.0F)), by.z);  // Not into the ground.
    Posture posture = shown_;
    plant(rig, *leg_, footing, world_, posture);
    Pose moved = keyed_;
    add_change(shown_.pose, posture.pose, moved);
    return studio.adjust_pose("moving a paw", part_, [moved](Pose& pose) { pose = moved; });
  }
  const int parent = rig.parts[part_].parent;
  if (parent != none) by = glm::inverse(glm::mat3(world_[parent])) * by;
  if (studio.building()) {
    studio.adjust_part("moving a part",
                       [pivot = tidy_lengths(pivot_ + by)](Rig& own, int part, glm::vec3 flip) {
                         own.parts[part].pivot = pivot * flip;
                       });
  } else if (subtree_end(rig, part_) - part_ == count(rig.parts)) {
    studio.adjust_pose("shifting", none,
                       [shift = tidy_lengths(keyed_.shift + by)](Pose& pose) { pose.shift = shift; });
  } else {
    studio.adjust_pose("moving a part", part_,
                       [part = part_, moved = tidy_lengths(keyed_.translation(part_) + by)](Pose& pose) {
                         pose.set_translation(part, moved);
                       });
  }
}

void Grip::push(Studio& studio, Face face, float distance) const {
  const int axis = static_cast<int>(face) / 2;
  const bool is_high = static_cast<int>(face) % 2 == 0;
  const bool both = axis == 0 && is_centred_;
  distance = std::max(distance, -box_.size()[axis] * (both ? 0.48F : 0.96F));
  anim::Box box = box_;
  if (is_high || both) box.max[axis] += distance;
  if (!is_high || both) box.min[axis] -= distance;
  studio.adjust_part(
      "resizing", [box](Rig& rig, int part, glm::vec3 flip) { reshape_part(rig, part, flipped(box, flip)); });
}

void Grip::stretch(Studio& studio, int axis, float distance) const {
  if (box_.empty()) return;
  glm::vec3 scale = keyed_.scale(part_);
  scale[axis] = std::max(scale[axis] + distance / std::max(box_.diagonal() / 2, 1e-6F), 0.0F);
  studio.adjust_pose("scaling a part", part_,
                     [part = part_, scale](Pose& pose) { pose.set_scale(part, tidy_scales(scale)); });
}

}  // namespace zoetrope::rig::demo
