// The room that a character takes, for selecting it.
#pragma once

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// At the start of the first clip, in the model's space, and without what only some outfits have.
struct Stance {
  explicit Stance(const Bake& bake);

  glm::vec3 feet{};  ///< The middle of where it stands.
  float radius = 0;  ///< Of a ring round that.
  float height = 0;
};

}  // namespace zoetrope::vat
