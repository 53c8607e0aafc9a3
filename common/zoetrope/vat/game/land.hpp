// What a Land's ground and its renderer both need of the model.
#pragma once

#include "zoetrope/anim/model.hpp"

namespace zoetrope::vat {

/// At the start of the first clip, in the model's units.
std::vector<anim::Vertex> first_pose_of(const anim::Model& model);

/// Of their box, along x or z.
float longer_side_of(std::span<const anim::Vertex> vertices);

}  // namespace zoetrope::vat
