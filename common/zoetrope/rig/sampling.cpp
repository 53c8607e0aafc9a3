#include "zoetrope/rig/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>

#include "zoetrope/anim/pose.hpp"

namespace zoetrope::rig {
namespace {

/// The stretch between two keys. It has no length beyond the ends of a clip that does not loop.
struct Span {
  const Key* from;
  const Key* to;
  float length_s;
};

/// The span that starts at `key`; -1 is the one that leads to the first key.
Span span_from(const Clip& clip, int key) {
  const Key& first = clip.keys.front();
  const Key& last = clip.keys.back();
  if (key >= 0 && key + 1 < count(clip.keys)) {
    return {&clip.keys[key], &clip.keys[key + 1], clip.keys[key + 1].time_s - clip.keys[key].time_s};
  }
  if (clip.loops) return {&last, &first, clip.duration_s - last.time_s + first.time_s};
  return key < 0 ? Span{&first, &first, 0} : Span{&last, &last, 0};
}

/// The span before (-1) or after (+1) the one from `key`, past a loop's seam if that has no length.
Span neighbour(const Clip& clip, int key, int direction) {
  if (!clip.loops) return span_from(clip, key + direction);
  const int keys = count(clip.keys);
  const Span next = span_from(clip, (key + direction + 2 * keys) % keys);
  return next.length_s > 0 ? next : span_from(clip, (key + 2 * direction + 3 * keys) % keys);
}

float eased(Curve curve, float along) {
  switch (curve) {
    case Curve::step: return along < 1 ? 0 : 1;
    case Curve::ease_in: return along * along;
    case Curve::ease_out: return along * (2 - along);
    case Curve::ease:
    case Curve::bezier: return along * along * (3 - 2 * along);
    default: return along;
  }
}

/// The slope at a key between two spans: a parabola's, cut back so that the curve never overshoots a key.
glm::vec3 tangent(glm::vec3 before, float before_s, glm::vec3 after, float after_s) {
  const glm::vec3 slope = (before * after_s + after * before_s) / (before_s + after_s);
  const glm::vec3 steepest = 3.0F * glm::min(glm::abs(before), glm::abs(after));
  return glm::clamp(slope, -steepest, steepest) * glm::abs(glm::sign(before) + glm::sign(after)) / 2.0F;
}

/// Sets each vector of `pose` to `blend(pick)`, where `pick` takes that same vector from any pose, and gives
/// zero for one at rest.
template <class Blend>
void blend_each(Pose& pose, Blend blend) {
  pose.shift = blend([](const Pose& of) { return of.shift; });
  for (int part = 0; part < count(pose.rotations_deg); ++part) {
    pose.rotations_deg[part] = blend([part](const Pose& of) { return of.rotations_deg[part]; });
    pose.set_translation(part, blend([part](const Pose& of) { return of.translation(part); }));
    pose.set_scale(part, blend([part](const Pose& of) { return of.scale(part) - 1.0F; }) + 1.0F);
  }
}

void blend_by_handles(const Span& span, float along, Pose& pose) {
  const std::vector<Pose>& handles = span.from->handles;
  const float share = eased(Curve::ease, along);
  blend_each(pose, [&](auto pick) {
    return pick(span.from->pose) + (pick(span.to->pose) - pick(span.from->pose)) * share +
           glm::mix(pick(handles[0]), pick(handles[1]), along) * (3 * along * (1 - along));
  });
}

void blend_smoothly(const Span& before, const Span& span, const Span& after, float along, Pose& pose) {
  const float rest = 1 - along;
  const float share = eased(Curve::ease, along);
  blend_each(pose, [&](auto pick) {
    const auto slope = [&](const Span& of) {
      const bool still = of.length_s <= 0 || of.from->curve == Curve::step;
      return still ? glm::vec3(0) : (pick(of.to->pose) - pick(of.from->pose)) / of.length_s;
    };
    const glm::vec3 leaving = tangent(slope(before), before.length_s, slope(span), span.length_s);
    const glm::vec3 arriving = tangent(slope(span), span.length_s, slope(after), after.length_s);
    return pick(span.from->pose) + (pick(span.to->pose) - pick(span.from->pose)) * share +
           (leaving * rest - arriving * along) * (along * rest * span.length_s);
  });
}

float value_of(const Sine& sine, float share_of_clip, float lag) {
  return sine.amplitude *
         std::sin(2 * std::numbers::pi_v<float> * (sine.cycles * share_of_clip + sine.phase - lag));
}

}  // namespace

float time_in(const Clip& clip, double time_s) {
  return anim::time_in_clip(time_s, clip.duration_s, clip.loops);
}

int key_before(const Clip& clip, float time_s) {
  const auto later = std::upper_bound(clip.keys.begin(), clip.keys.end(), time_s,
                                      [](float time, const Key& key) { return time < key.time_s; });
  return static_cast<int>(later - clip.keys.begin()) - 1;
}

void sample_keys(const Clip& clip, float time_s, Blending blending, Pose& pose) {
  const int key = key_before(clip, time_s);
  const Span span = span_from(clip, key);
  const float into_s = time_s - span.from->time_s + (key < 0 ? clip.duration_s : 0);
  // A key comes back bit for bit, and a span of a few nanoseconds is too short to divide by.
  if (span.length_s < 1e-8F || into_s == 0) {
    pose = span.from->pose;
    return;
  }
  const float along = std::min(into_s / span.length_s, 1.0F);
  const Curve curve = blending == Blending::curves ? span.from->curve : Curve::linear;
  if (curve == Curve::smooth) {
    blend_smoothly(neighbour(clip, key, -1), span, neighbour(clip, key, 1), along, pose);
    return;
  }
  if (curve == Curve::bezier && !span.from->handles.empty()) return blend_by_handles(span, along, pose);
  const float share = eased(curve, along);
  blend_each(pose, [&](auto pick) {
    return pick(span.from->pose) + (pick(span.to->pose) - pick(span.from->pose)) * share;
  });
}

void add_layers(const Rig& rig, const Clip& clip, float time_s, Posture& posture) {
  const float share = time_s / clip.duration_s;
  for (int part = 0; part < count(rig.parts); ++part) {
    const Part& own = rig.parts[part];
    if (own.parent != none && own.bob_lag == 0) {
      posture.lifts[part] = 0;
      continue;
    }
    // A part's lift cancels its parent's bob, and adds the same bob delayed by its lag.
    float lag_above = 0;
    for (int up = own.parent; up != none; up = rig.parts[up].parent) lag_above += rig.parts[up].bob_lag;
    const float inherited = own.parent == none ? 0 : value_of(clip.bob, share, lag_above);
    posture.lifts[part] = value_of(clip.bob, share, lag_above + own.bob_lag) - inherited;
  }

  for (const Wave& wave : clip.waves) {
    for (int link = 0; link < count(wave.parts); ++link) {
      posture.pose.rotations_deg[wave.parts[link]][wave.axis] +=
          value_of(wave.sine, share, wave.lag * static_cast<float>(link));
    }
  }

  constexpr float shut = 0.1F;
  posture.eyes_open = 1;
  for (const float blink_time_s : clip.blinks_s) {
    const float open = std::abs(time_s - blink_time_s) / (blink_s / 2);
    posture.eyes_open = std::min(posture.eyes_open, shut + (1 - shut) * open);
  }
}

void sample(const Rig& rig, const Clip& clip, float time_s, Blending blending, Posture& posture) {
  sample_keys(clip, time_s, blending, posture.pose);
  add_layers(rig, clip, time_s, posture);
}

void fade(Posture& posture, const Posture& other, float share, std::span<glm::vec3> turns) {
  posture.pose.shift = glm::mix(posture.pose.shift, other.pose.shift, share);
  posture.eyes_open = glm::mix(posture.eyes_open, other.eyes_open, share);
  for (int part = 0; part < count(posture.lifts); ++part) {
    Pose& pose = posture.pose;
    pose.set_translation(
        part, pose.translation(part) + (other.pose.translation(part) - pose.translation(part)) * share);
    pose.set_scale(part, pose.scale(part) + (other.pose.scale(part) - pose.scale(part)) * share);
    const glm::vec3 last_turn = turns.empty() ? glm::vec3(0) : turns[part];
    glm::vec3 turn = other.pose.rotations_deg[part] - posture.pose.rotations_deg[part];
    turn -= 360.0F * glm::round((turn - last_turn) / 360.0F);
    if (!turns.empty()) turns[part] = turn;
    posture.pose.rotations_deg[part] += turn * share;
    posture.lifts[part] = glm::mix(posture.lifts[part], other.lifts[part], share);
  }
}

}  // namespace zoetrope::rig
