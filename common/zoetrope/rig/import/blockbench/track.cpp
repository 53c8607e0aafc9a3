#include "zoetrope/rig/import/blockbench/track.hpp"

#include <algorithm>

#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig::blockbench {
namespace {

template <class Value>
Value cubic_bezier(Value start, Value first, Value second, Value end, float along) {
  const float rest = 1 - along;
  return start * (rest * rest * rest) + (first * rest + second * along) * (3 * along * rest) +
         end * (along * along * along);
}

/// The handles bend time as well, so the point of the curve for this time is found by bisection.
glm::vec3 along_handles(const Keyframe& from, const Keyframe& to, float along) {
  const float span_s = to.time_s - from.time_s;
  glm::vec3 value;
  for (int axis = 0; axis < 3; ++axis) {
    const float first = std::clamp(from.right.time_s[axis] / span_s, 0.0F, 1.0F);
    const float second = std::clamp(1 + to.left.time_s[axis] / span_s, 0.0F, 1.0F);
    float point = along;
    if (along > 0 && along < 1) {
      point = 0.5F;
      for (int halvings = 2; halvings < 22; ++halvings)
        point += std::ldexp(cubic_bezier(0.0F, first, second, 1.0F, point) < along ? 1.0F : -1.0F, -halvings);
    }
    value[axis] = cubic_bezier(from.after[axis], from.after[axis] + from.right.value[axis],
                               to.before[axis] + to.left.value[axis], to.before[axis], point);
  }
  return value;
}

}  // namespace

glm::vec3 Track::value_at(float time_s, float within_s) const {
  using Interpolation = Keyframe::Interpolation;
  const auto later =
      std::upper_bound(keyframes.begin(), keyframes.end(), within_s,
                       [](float time, const Keyframe& keyframe) { return time < keyframe.time_s; });
  if (later == keyframes.begin()) return later->before;
  const Keyframe& from = later[-1];
  if (later == keyframes.end() || from.interpolation == Interpolation::step) return from.after;
  const Keyframe& to = *later;
  const float along = std::clamp((time_s - from.time_s) / (to.time_s - from.time_s), 0.0F, 1.0F);
  const auto either_is = [&](Interpolation kind) {
    return from.interpolation == kind || to.interpolation == kind;
  };

  if (slerps) {
    const glm::quat turn =
        glm::slerp(rotation_of(rest_deg + from.after), rotation_of(rest_deg + to.before), along);
    return angles_of(glm::normalize(turn), rest_deg + from.after) - rest_deg;
  }
  if (either_is(Interpolation::catmull_rom)) {
    // A loop takes its first and last keyframes for one, and finds their neighbours across the seam.
    const bool wraps = loops && keyframes.size() > 2;
    const glm::vec3 earlier = from.is_split               ? from.after
                              : &from != keyframes.data() ? later[-2].after
                              : wraps                     ? keyframes.end()[-2].after
                                                          : from.after;
    const glm::vec3 next = to.is_split                ? to.before
                           : &to != &keyframes.back() ? later[1].before
                           : wraps                    ? keyframes[1].before
                                                      : to.before;
    return cubic_bezier(from.after, from.after + (to.before - earlier) / 6.0F,
                        to.before - (next - from.after) / 6.0F, to.before, along);
  }
  return either_is(Interpolation::bezier) ? along_handles(from, to, along)
                                          : from.after + (to.before - from.after) * along;
}

}  // namespace zoetrope::rig::blockbench
