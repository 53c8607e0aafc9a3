// Turns a model's nodes and joints into the bones of a bake.
//
// Every node that a clip moves is a bone, and what hangs from it rigidly shares that bone. Vertices are
// brought into one bind space, in the model's units, so that a bone is a turn and a shift, with no scale
// unless a clip has one.
#pragma once

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

struct Binding {
  Skeleton skeleton;

  /// The model's nodes and clips, with a joint for each bone: the palette of its pose is the bones.
  anim::Model rig;

  /// The mesh posed into bind space, with only morph targets and vertex frames left to move it, and no
  /// images.
  anim::Model mesh;
  std::vector<BoneWeights> weights;  ///< For each of them.
  bool morphs = false;               ///< Whether a clip does move them.

  std::vector<anim::Box> reach;  ///< For each bone, round the vertices that it moves.

  /// Why bones cannot hold this model, if they cannot. It completes "cannot be stored as bones: ".
  const char* obstacle = nullptr;
};

Binding bind(const anim::Model& model);

}  // namespace zoetrope::vat
