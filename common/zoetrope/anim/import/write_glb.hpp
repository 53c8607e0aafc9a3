// glTF 2.0 out.
#pragma once

#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

/// A .glb of the model. A part whose vertices all follow one joint alone becomes a mesh on that joint's node,
/// with the inverse bind applied; the others share a skin, with their four heaviest influences. Morph
/// targets, vertex frames, inherit modes and clips' travel are not written.
io::Bytes write_glb(const Model& model, std::span<const glm::vec2> second_uv = {});

}  // namespace zoetrope::anim
