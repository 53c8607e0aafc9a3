// Clips between two skeletons that both name VRM's humanoid bones, as a .vrma and a .vrm do. Both rest in a
// T-pose, so a bone takes the other's rotation from rest, whatever its own axes.
#pragma once

#include "zoetrope/anim/gltf/read.hpp"

namespace zoetrope::anim {

/// The lender's clips, with the rotations of the bones that both have, and the hips' travel.
std::vector<Clip> retarget_clips(Model& model, const gltf::Hints& ours, const Model& lender,
                                 const gltf::Hints& theirs);

}  // namespace zoetrope::anim
