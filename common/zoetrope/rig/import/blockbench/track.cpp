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
glm::vec3 along_handles(const Keyframe& from, const Keyframe& to, glm::vec3 start, glm::vec3 end,
                        float along) {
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
    value[axis] = cubic_bezier(start[axis], start[axis] + from.right.value[axis],
                               end[axis] + to.left.value[axis], end[axis], point);
  }
  return value;
}

}  // namespace

glm::vec3 DataPoint::at(molang::Scope& scope) const {
  glm::vec3 values = numbers;
  for (int axis = 0; axis < 3; ++axis) {
    if (scripts[axis])
      values[axis] = static_cast<float>(std::clamp(molang::evaluate(*scripts[axis], scope), -1e9, 1e9));
  }
  return values * factor;
}

bool Track::is_scripted() const {
  const auto moves = [](const DataPoint& point) {
    return std::any_of(point.scripts.begin(), point.scripts.end(),
                       [](const auto& script) { return script && script->depends_on_time(); });
  };
  return std::any_of(keyframes.begin(), keyframes.end(), [&](const Keyframe& keyframe) {
    return moves(keyframe.before) || moves(keyframe.after);
  });
}

glm::vec3 Track::value_at(molang::Scope& scope, float within_s) const {
  using Interpolation = Keyframe::Interpolation;
  const auto later =
      std::upper_bound(keyframes.begin(), keyframes.end(), within_s,
                       [](float time, const Keyframe& keyframe) { return time < keyframe.time_s; });
  if (later == keyframes.begin()) return later->before.at(scope);
  const Keyframe& from = later[-1];
  const glm::vec3 start = from.after.at(scope);
  if (later == keyframes.end() || from.interpolation == Interpolation::step) return start;

  const Keyframe& to = *later;
  const glm::vec3 end = to.before.at(scope);
  const float along = std::clamp(
      (static_cast<float>(scope.anim_time_s) - from.time_s) / (to.time_s - from.time_s), 0.0F, 1.0F);
  const auto either_is = [&](Interpolation kind) {
    return from.interpolation == kind || to.interpolation == kind;
  };
  if (slerps) {
    const glm::quat turn = glm::slerp(rotation_of(rest_deg + start), rotation_of(rest_deg + end), along);
    return angles_of(glm::normalize(turn), rest_deg + start) - rest_deg;
  }
  if (either_is(Interpolation::catmull_rom)) {
    // A loop takes its first and last keyframes for one, and finds their neighbours across the seam.
    const bool wraps = loops && keyframes.size() > 2;
    const glm::vec3 earlier = from.is_split               ? start
                              : &from != keyframes.data() ? later[-2].after.at(scope)
                              : wraps                     ? keyframes.end()[-2].after.at(scope)
                                                          : start;
    const glm::vec3 next = to.is_split                ? end
                           : &to != &keyframes.back() ? later[1].before.at(scope)
                           : wraps                    ? keyframes[1].before.at(scope)
                                                      : end;
    return cubic_bezier(start, start + (end - earlier) / 6.0F, end - (next - start) / 6.0F, end, along);
  }
  return either_is(Interpolation::bezier) ? along_handles(from, to, start, end, along)
                                          : start + (end - start) * along;
}

}  // namespace zoetrope::rig::blockbench
