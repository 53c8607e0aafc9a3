#include "setting.hpp"

namespace zoetrope::crowd {

Weather Weather::dusk(float reach) {
  return {{.toward_sun = glm::normalize(glm::vec3(-0.5F, 0.72F, 0.48F)),
           .sun = {0.80F, 0.66F, 0.62F},
           .from_above = {0.22F, 0.24F, 0.48F},
           .from_below = {0.36F, 0.20F, 0.27F},
           .zenith = {0.010F, 0.012F, 0.065F},
           .horizon = {0.46F, 0.17F, 0.26F},
           .haze_distance = 60 + 6 * reach},
          {.ground = {0.022F, 0.075F, 0.085F},
           .patches = {0.050F, 0.135F, 0.105F},
           .patch_size = 3,
           .night = 1,
           .toward_moon = glm::normalize(glm::vec3(0.27F, 0.27F, -0.92F))}};
}

Weather Weather::day(float size, float ground_y, float reach) {
  return {{.haze_distance = 40 * size + 9 * reach},
          {.ground = {0.10F, 0.21F, 0.07F},
           .patches = {0.19F, 0.29F, 0.08F},
           .ground_y = ground_y,
           .patch_size = 2 * size}};
}

}  // namespace zoetrope::crowd
