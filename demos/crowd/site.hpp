// Where a crowd stands. Directors and the camera work in the model's units, over level ground; this brings
// their results to metres, on the hills.
#pragma once

#include "zoetrope/scene/ground.hpp"
#include "zoetrope/vat/character.hpp"

namespace zoetrope::crowd {

/// The default changes nothing.
struct Site {
  float unit_m = 1;
  float floor_y = 0;  ///< The model's y that rests on the ground.
  scene::Ground ground;

  glm::vec3 place(glm::vec3 point) const {
    point = (point - glm::vec3(0, floor_y, 0)) * unit_m;
    if (ground.relief_m > 0) point.y += ground.height_at({point.x, point.z});
    return point;
  }

  void place(vat::Character& character) const {
    character.scale *= unit_m;
    if (character.from == character.to) {
      character.from = character.via = character.to = place(character.from);
      return;
    }
    const glm::vec3 halfway = place((character.from + 2.0F * character.via + character.to) / 4.0F);
    character.from = place(character.from);
    character.to = place(character.to);
    character.via = 2.0F * halfway - (character.from + character.to) / 2.0F;
  }
};

}  // namespace zoetrope::crowd
