// What a model's poses tell of its clips: which of them loop, and which way it faces.
#pragma once

#include <optional>

#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

/// How a clip's end compares with its start.
struct Seam {
  bool closes = true;  ///< It ends as it began, if perhaps farther on, or one frame short of that.
  glm::vec3 travel{
      0};  ///< How far it carries the model over the ground, unless that is only a change of pose.
};

/// For each of the model's clips.
std::vector<Seam> seams_of(const Model& model);

/// By the root motion of the clips that loop, or else by their feet, which slide backward while they are on
/// the ground. Nothing if no clip tells.
std::optional<Forward> find_forward(const Model& model, std::span<const Seam> seams);

}  // namespace zoetrope::anim
