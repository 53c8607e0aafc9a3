// Clips between two skeletons that both name VRM's humanoid bones, as a .vrma and a .vrm do. Both rest in a
// T-pose, so a bone takes the other's rotation from rest, whatever its own axes.
#pragma once

#include "zoetrope/anim/gltf/read.hpp"

namespace zoetrope::anim {

/// Gives a lender that names no humanoid bones those that its joints' names tell, which are VRM's or
/// Mixamo's. It gets none where they are the model's own names.
void guess_humanoid(const Model& model, const gltf::Hints& ours, const Model& lender, gltf::Hints& theirs);

/// The lender's clips, with the rotations of the bones that both have, and the hips' travel.
std::vector<Clip> retarget_clips(Model& model, const gltf::Hints& ours, const Model& lender,
                                 const gltf::Hints& theirs);

}  // namespace zoetrope::anim
