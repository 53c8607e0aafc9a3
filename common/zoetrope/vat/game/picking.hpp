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

/// The characters whose upright line, from feet to head, shows in an area of the view.
std::vector<std::size_t> pick(const Bake& bake, std::span<const Character> characters, double time_s,
                              const scene::View& view, const io::Box<2, float>& area_px);

}  // namespace zoetrope::vat
