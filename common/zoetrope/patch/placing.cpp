#include "zoetrope/patch/placing.hpp"

namespace zoetrope::patch {

std::optional<io::Box<2, double>> slice_of(const Pack& pack, const Instance& instance,
                                           std::string_view name) {
  const SliceKey* key = pack.timeline.slice_at(name, instance.frame);
  if (key == nullptr) return std::nullopt;
  return box_round(
      corners_of(key->box, instance, pack.timeline.pivot_at(instance.frame).value_or(glm::ivec2(0))));
}

}  // namespace zoetrope::patch
