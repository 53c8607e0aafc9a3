// Dual quaternion skinning, which keeps a twisted limb's volume, sampled to vertex frames.
#pragma once

#include "zoetrope/anim/import/vertex_frames.hpp"

namespace zoetrope::anim {

struct DualQuaternionSkin {
  std::vector<VertexOfPoint> vertices;
  std::vector<float> shares;  ///< For each point, from 0 for linear skinning to 1.
};

/// Binds each of the skin's vertices to its heaviest joint alone, and gives it vertex frames for the rest of
/// its motion in every clip. So call it once the model has all its clips. Throws io::Error.
void sample_dual_quaternions(Model& model, const DualQuaternionSkin& skin);

}  // namespace zoetrope::anim
