#include "gait.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>
#include <utility>

#include "zoetrope/io/error.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/legs.hpp"

#include "edit.hpp"

namespace zoetrope::rig {
namespace {

constexpr int gait_keys = 24;
constexpr float half_turn_rad = std::numbers::pi_v<float>;

/// The share of a cycle for which a paw is down, where the stride allows.
float usual_duty(Footfall footfall) {
  return std::array{0.65F, 0.52F, 0.55F, 0.34F, 0.42F}[static_cast<int>(footfall)];
}

/// When a paw lands, as a share of the cycle. `row` counts from the back, among the `rows` of its side.
float landing_of(Footfall footfall, float row, float rows, float side) {
  switch (footfall) {
    case Footfall::walk: return row / (rows == 2 ? 4 : rows) + side / 2;
    case Footfall::trot: return (row + side) / 2;
    case Footfall::pace: return side / 2;
    case Footfall::gallop: return row / std::max(rows - 1, 1.0F) / 2 + side / 8;
    default: return 0;
  }
}

/// A paw's place in its cycle, as shares of the stride and of the lift.
struct Step {
  float ahead = 0;
  float up = 0;
};

/// While it is down, a paw goes back at the ground's speed. It leaves and lands at that speed too, so that
/// the spline through the keys has no corner to cut. `phase` is 0 as it lands.
Step step_at(float phase, float duty) {
  phase -= std::floor(phase);
  if (phase <= duty) return {duty / 2 - phase, 0};
  const float swing = (phase - duty) / (1 - duty);
  const float rest = 1 - swing;
  const float eased = swing * swing * swing * (10 - 15 * swing + 6 * swing * swing);
  const float follow = (1 - duty) * swing * rest * (rest * rest * rest - swing * swing * swing);
  return {duty * (eased - 0.5F) - follow, std::pow(std::sin(half_turn_rad * swing), 2.0F)};
}

/// One leg's part in the gait.
struct Stepper {
  Leg leg;
  Footing home;  ///< On the ground, where it stands.
  float landing = 0;

  /// From the sole to the joint that the bones place, and how far they reach with the knee still bent.
  glm::vec3 ankle{};
  float reach = 0;
};

std::vector<Stepper> steppers_of(const Rig& rig, std::span<const glm::mat4> standing, Footfall footfall) {
  const std::vector<glm::mat4> rest = rest_matrices(rig);
  std::vector<Stepper> all;
  for (const Leg& leg : legs_of(rig)) {
    const Footing home{footing_of(leg, standing).sole * glm::vec3(1, 0, 1), footing_of(leg, rest).rotation};
    const glm::vec3 ankle = leg.has_ankle() ? home.rotation * -leg.sole : glm::vec3(0);
    all.push_back(
        {leg, home, 0, ankle, (leg.length - glm::length(ankle)) * (leg.parts.size() > 1 ? 0.95F : 1)});
  }
  for (Stepper& one : all) {
    const bool is_right = one.home.sole.x * rig.forward() < 0;
    float row = 0;
    float rows = 0;
    for (const Stepper& other : all) {
      if ((other.home.sole.x * rig.forward() < 0) != is_right) continue;
      rows += 1;
      row += other.home.sole.z * rig.forward() < one.home.sole.z * rig.forward() ? 1 : 0;
    }
    one.landing = landing_of(footfall, row, rows, is_right ? 1 : 0);
  }
  return all;
}

/// The most ground that every planted paw can pass over, if the body sinks by a fifth of its height.
float longest_step(std::span<const Stepper> steppers, std::span<const glm::mat4> standing, float floor_y) {
  float longest = longest_length;
  for (const Stepper& one : steppers) {
    const glm::vec3 out =
        one.home.sole + one.ankle + glm::vec3(0, floor_y, 0) - glm::vec3(standing[one.leg.hip()][3]);
    const float down = 0.8F * std::min(std::abs(out.y), one.reach);
    const float along = std::sqrt(std::max(one.reach * one.reach - out.x * out.x - down * down, 0.0F));
    longest = std::min(longest, std::max(2 * (along - std::abs(out.z)), 0.25F * one.leg.length));
  }
  return longest;
}

bool has_same_shape(const Part& a, const Part& b) {
  const auto shape = [](const Part& part) {
    return std::tie(part.parent, part.pivot, part.center, part.size, part.rest_deg, part.paw, part.meshes);
  };
  return shape(a) == shape(b);
}

/// Gives each paw of a clip that was keyed by hand the height that it had, and keeps a new one out of the
/// ground.
void keep_paw_heights(const Rig& before, const Clip& was, const Rig& rig, Clip& clip) {
  constexpr float noticeable = 1e-4F;
  const auto matrices_of = [](const Rig& own, const Clip& owner, const Key& key, Posture& posture) {
    std::vector<glm::mat4> world(own.parts.size());
    posture.pose = key.pose;
    add_layers(own, owner, key.time_s, posture);
    compose(own, posture, world);
    return world;
  };
  const std::vector<Leg> old_legs = legs_of(before);
  const std::vector<Leg> legs = legs_of(rig);
  Posture old_posture(before);
  Posture posture(rig);
  for (std::size_t index = 0; index < clip.keys.size(); ++index) {
    Key& key = clip.keys[index];
    const std::vector<glm::mat4> old_world = matrices_of(before, was, was.keys[index], old_posture);
    std::vector<glm::mat4> world = matrices_of(rig, clip, key, posture);
    std::map<int, float> heights;
    float rise = 0;
    for (const Leg& leg : legs) {
      const auto old = std::find_if(old_legs.begin(), old_legs.end(), [&](const Leg& one) {
        return before.parts[one.paw()].name == rig.parts[leg.paw()].name;
      });
      if (old == old_legs.end()) continue;
      heights[leg.paw()] = footing_of(*old, old_world).sole.y;
      rise += heights[leg.paw()] - footing_of(leg, world).sole.y;
    }
    if (std::abs(rise) > noticeable) {
      key.pose.shift =
          tidy_lengths(key.pose.shift + glm::vec3(0, rise / static_cast<float>(heights.size()), 0));
      world = matrices_of(rig, clip, key, posture);
    }
    const Pose unplanted = posture.pose;
    for (const Leg& leg : legs) {
      Footing footing = footing_of(leg, world);
      const float height = heights.contains(leg.paw()) ? heights[leg.paw()] : std::max(footing.sole.y, 0.0F);
      if (std::abs(std::exchange(footing.sole.y, height) - height) > noticeable)
        plant(rig, leg, footing, world, posture);
    }
    if (posture.pose != unplanted) add_change(unplanted, posture.pose, key.pose);
  }
}

}  // namespace

Pose stance_of(const Rig& rig) {
  const auto still = std::find_if(rig.clips.begin(), rig.clips.end(),
                                  [](const Clip& clip) { return clip.loops && clip.speed == 0; });
  return still == rig.clips.end() ? rig.rest_pose() : still->keys[0].pose;
}

void set_gait(const Rig& rig, const Pose& stance, const Gait& gait, Clip& clip) {
  Posture posture(rig);
  posture.pose = stance;
  std::vector<glm::mat4> world(rig.parts.size());
  compose(rig, posture, world);
  const std::vector<Stepper> steppers = steppers_of(rig, world, gait.footfall);
  if (steppers.empty())
    throw io::Error(rig.name, "has no legs: add some, or tick Paw on the part that ends each");

  float leg_length = longest_length;
  float floor_y = longest_length;
  for (const Stepper& one : steppers) {
    leg_length = std::min(leg_length, one.leg.length);
    floor_y = std::min(floor_y, footing_of(one.leg, world).sole.y);
  }
  constexpr float least_duty = 0.2F;
  const float step = longest_step(steppers, world, floor_y);
  const float stride = std::min(gait.stride * leg_length, step / least_duty);
  const float duty = std::min(usual_duty(gait.footfall), step / stride);
  const float lift = gait.lift * leg_length;

  set_duration(clip, 1 / gait.tempo_hz);
  clip.gait = gait;
  clip.loops = true;
  clip.speed = std::min(stride / clip.duration_s, longest_length);
  clip.keys.clear();

  const auto footing_at = [&](const Stepper& one, float share) {
    const Step now = step_at(share - one.landing, duty);
    const glm::vec3 way(0, now.up * lift, now.ahead * stride * rig.forward());
    const float toes_down_deg = 90 * gait.lift * now.up * rig.forward();
    return Footing{one.home.sole + way, rotation_of({toes_down_deg, 0, 0}) * one.home.rotation};
  };
  const auto show = [&](const Key& key) {
    posture.pose = key.pose;
    add_layers(rig, clip, key.time_s, posture);
    compose(rig, posture, world);
  };

  // The body is lowest in the middle of a footfall. It crouches until every planted paw is within reach.
  const bool bounds_along = gait.footfall == Footfall::gallop || gait.footfall == Footfall::hop;
  float crouch = 0;
  for (int index = 0; index < gait_keys; ++index) {
    const float share = static_cast<float>(index) / gait_keys;
    Key& key = clip.keys.emplace_back(Key{.time_s = share * clip.duration_s, .pose = stance});
    const float beat = std::cos((bounds_along ? 2 : 4) * half_turn_rad * (share - duty / 2));
    key.pose.shift.y -= floor_y + (bounds_along ? 0.3F : 0.08F) * lift * beat;
    show(key);
    for (const Stepper& one : steppers) {
      const glm::vec3 sole = footing_at(one, share).sole;
      if (sole.y > 0.1F * lift) continue;
      const glm::vec3 out = sole + one.ankle - glm::vec3(world[one.leg.hip()][3]);
      const float down = std::sqrt(std::max(one.reach * one.reach - out.x * out.x - out.z * out.z, 0.0F));
      crouch = std::max(crouch, std::min(-out.y - down, 0.5F * one.leg.length));
    }
  }
  for (Key& key : clip.keys) {
    key.pose.shift = tidy_lengths(key.pose.shift - glm::vec3(0, crouch, 0));
    show(key);
    const Pose unplanted = posture.pose;
    for (const Stepper& one : steppers)
      plant(rig, one.leg, footing_at(one, key.time_s / clip.duration_s), world, posture);
    add_change(unplanted, posture.pose, key.pose);
  }
}

void follow_gaits(const Rig& before, Rig& after) {
  if (!std::equal(before.parts.begin(), before.parts.end(), after.parts.begin(), after.parts.end(),
                  has_same_shape)) {
    for (std::size_t index = 0; index < after.clips.size() && !legs_of(after).empty(); ++index) {
      Clip& clip = after.clips[index];
      if (clip.gait) {
        set_gait(after, stance_of(after), Gait(*clip.gait), clip);
      } else if (clip.is_gait() && index < before.clips.size() &&
                 before.clips[index].keys.size() == clip.keys.size()) {
        keep_paw_heights(before, before.clips[index], after, clip);
      }
    }
    return;
  }
  for (int index = 0; index < count(after.clips) && before.clips.size() == after.clips.size(); ++index) {
    const Clip& was = before.clips[index];
    Clip& clip = after.clips[index];
    if (!clip.gait || clip.gait != was.gait) continue;
    if (clip.duration_s != was.duration_s) {
      clip.gait->tempo_hz = 1 / clip.duration_s;
    } else if (clip.keys != was.keys || clip.speed != was.speed || !clip.loops) {
      Clip remade = clip;
      if (!legs_of(after).empty()) set_gait(after, stance_of(after), *clip.gait, remade);
      if (remade != clip || legs_of(after).empty()) clip.gait.reset();
    }
  }
}

}  // namespace zoetrope::rig
