// Where a ray meets a crowd.
#pragma once

#include <optional>

#include "zoetrope/scene/camera.hpp"
#include "zoetrope/vat/bake.hpp"
#include "zoetrope/vat/character.hpp"

namespace zoetrope::vat {

struct Pick {
  std::size_t character = 0;
  float distance = 0;
};

/// The nearest character that the ray meets, posed by the clip that has the larger share in it.
std::optional<Pick> pick(const Bake& bake, std::span<const Character> characters, double time_s,
                         const scene::Ray& ray);

}  // namespace zoetrope::vat
