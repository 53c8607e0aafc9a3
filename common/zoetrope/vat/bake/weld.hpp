// The static half of a bake: one vertex for each distinct one, in cache order, with its tracks.
#pragma once

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// For each track, a vertex of the source model that follows it.
struct TrackSources {
  std::vector<std::uint32_t> positions;
  std::vector<std::uint32_t> normals;
};

/// Fills in all of `bake` but its clips. Parts whose materials differ only in colour become one.
TrackSources weld(const anim::Model& model, Bake& bake);

/// Linear colour as BakedVertex holds it.
glm::u16vec4 pack_color(glm::vec4 color);

}  // namespace zoetrope::vat
