#include "zoetrope/vat/lod/paint.hpp"

#include "zoetrope/vat/bake/weld.hpp"

namespace zoetrope::vat {

std::vector<anim::Part> parts_to_draw(const Level& lod) {
  std::vector<anim::Part> joined;
  for (anim::Part part : lod.parts) {
    if (part.index_count == 0) continue;
    if (lod.painted && takes_paint(part.material))
      part.material = {.double_sided = part.material.double_sided, .unlit = part.material.unlit};
    if (!joined.empty() && look_alike(joined.back(), part) &&
        joined.back().first_index + joined.back().index_count == part.first_index) {
      joined.back().index_count += part.index_count;
    } else {
      joined.push_back(std::move(part));
    }
  }
  return joined;
}

}  // namespace zoetrope::vat
