#include "zoetrope/vat/bake/paint.hpp"

namespace zoetrope::vat {

bool look_alike(const anim::Part& a, const anim::Part& b) {
  anim::Material renamed = a.material;
  renamed.name = b.material.name;
  return renamed == b.material && a.flat == b.flat;
}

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
