#include "zoetrope/rig/import/blockbench/fitting.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include "zoetrope/rig/import/authoring.hpp"
#include "zoetrope/rig/sampling.hpp"
#include "zoetrope/rig/tree.hpp"

namespace zoetrope::rig::blockbench {

namespace {

using Channel = Track::Channel;
using Values = std::vector<glm::vec3>;  ///< Of each track.

constexpr float moment_s = 0.001F;  ///< Keyframes that are nearer count as one, as they do in Blockbench.

/// 0.05 degrees, and about as little of an offset or a scale.
float tolerance_of(Channel channel) {
  return std::array{0.05F, 0.01F / units_per_metre, 0.001F}[static_cast<int>(channel)];
}

Values values_at(Project& project, const Motion& motion, float time_s, float within_s) {
  molang::Scope scope{.anim_time_s = time_s, .life_time_s = time_s / motion.rate};
  const auto weight = static_cast<float>(std::clamp(molang::evaluate(motion.weight, scope), 0.0, 1e3));
  Values values;
  values.reserve(motion.tracks.size());
  for (const Track& track : motion.tracks) {
    const glm::vec3 value = track.value_at(scope, within_s);
    values.push_back(
        weight == 1 ? value : glm::mix(glm::vec3(track.channel == Channel::scale ? 1 : 0), value, weight));
  }
  io::limits::molang_steps.check(project.molang_steps += scope.steps + values.size(), project.path);
  return values;
}

bool is_scripted(const Motion& motion) {
  return motion.weight.depends_on_time() ||
         std::any_of(motion.tracks.begin(), motion.tracks.end(),
                     [](const Track& track) { return track.is_scripted(); });
}

glm::vec3 value_in(const Pose& pose, const Track& track) {
  return track.channel == Channel::rotation   ? pose.rotations_deg[track.part]
         : track.channel == Channel::position ? pose.translation(track.part)
                                              : pose.scale(track.part);
}

class KeyFitter {
 public:
  KeyFitter(Project& project, const Motion& motion)
      : project_(project), motion_(motion), is_scripted_(is_scripted(motion)) {
    for (const Clip& clip : project.rig.clips) earlier_keys_ += clip.keys.size();
  }

  std::vector<Key> fit(float length_s, bool loops) {
    const std::vector<float> times = key_times(length_s);
    check_key_count(earlier_keys_ + times.size(), project_.rig, project_.path);
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
      // A loop's last key takes the values from just before its end. Any other clip holds those from just
      // after.
      const bool is_last = i + 2 == times.size();
      const float middle_s = (times[i] + times[i + 1]) / 2;
      enter_span(!is_last ? (times[i + 1] + times[i + 2]) / 2 : loops ? middle_s : length_s + moment_s);
      const Pose next = pose_at(times[i + 1]);
      enter_span(middle_s);
      const Pose end = pose_at(times[i + 1]);
      if (is_between(end, next, next)) {
        add_span(times[i], times[i + 1], 0);
      } else {
        add_jump(times[i], times[i + 1], end);
      }
      if (is_last) keys_.push_back({times[i + 1], Curve::linear, next});
    }
    return std::move(keys_);
  }

 private:
  std::vector<float> key_times(float length_s) const {
    constexpr float script_span_s = 0.25F;
    std::vector<float> all;
    for (const Track& track : motion_.tracks) {
      for (const Keyframe& keyframe : track.keyframes) all.push_back(keyframe.time_s);
    }
    std::sort(all.begin(), all.end());
    all.push_back(length_s);
    std::vector<float> times = {0};
    for (const float time_s : all) {
      if (time_s != length_s && (time_s <= times.back() + moment_s || time_s >= length_s - moment_s))
        continue;
      const float from_s = times.back();
      const int spans = is_scripted_ ? static_cast<int>(std::ceil((time_s - from_s) / script_span_s)) : 1;
      for (int span = 1; span < spans; ++span)
        times.push_back(glm::mix(from_s, time_s, static_cast<float>(span) / static_cast<float>(spans)));
      times.push_back(time_s);
      if (time_s == length_s) break;
    }
    return times;
  }

  /// A script may spin a part further than a key can hold, so each span leaves whole turns out.
  void enter_span(float within_s) {
    constexpr float five_turns_deg = 1800;
    within_s_ = within_s;
    whole_turns_ =
        is_scripted_ ? values_at(project_, motion_, within_s, within_s) : Values(motion_.tracks.size());
    for (glm::vec3& angles : whole_turns_) angles = glm::trunc(angles / five_turns_deg) * five_turns_deg;
  }

  Pose pose_at(float time_s) const {
    Pose pose = project_.rig.rest_pose();
    const Values values = values_at(project_, motion_, time_s, within_s_);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Track& track = motion_.tracks[i];
      if (track.channel == Channel::rotation)
        pose.rotations_deg[track.part] = tidy_angles(values[i] - whole_turns_[i]);
      if (track.channel == Channel::position) pose.set_translation(track.part, tidy_lengths(values[i]));
      if (track.channel == Channel::scale) pose.set_scale(track.part, tidy_scales(values[i]));
    }
    return pose;
  }

  bool is_between(const Pose& pose, const Pose& first, const Pose& second) const {
    return std::all_of(motion_.tracks.begin(), motion_.tracks.end(), [&](const Track& track) {
      const glm::vec3 own = value_in(pose, track);
      const glm::vec3 a = value_in(first, track);
      const glm::vec3 b = value_in(second, track);
      return glm::distance(own, glm::clamp(own, glm::min(a, b), glm::max(a, b))) <=
             tolerance_of(track.channel);
    });
  }

  /// A jump is one `step` key where nothing else moves. Otherwise the span ends just before the jump, which
  /// gets a key of its own.
  void add_jump(float from_s, float to_s, const Pose& end) {
    add_span(from_s, to_s - moment_s / 4, 0);
    if (keys_.back().curve == Curve::linear && keys_.back().pose == end) {
      keys_.back().curve = Curve::step;
    } else {
      keys_.push_back({to_s - moment_s / 4, Curve::step, pose_at(to_s - moment_s / 4)});
    }
  }

  /// Linear and Catmull-Rom spans are cubics, which fit at once. Scripts, slerps and handles that bend time
  /// are halved, until the curve is never more than a moment early or late.
  void add_span(float from_s, float to_s, int halvings) {
    // A script may jump anywhere, and only halving finds the moment.
    const int most_halvings = is_scripted_ ? 8 : 6;
    const float shortest_s = (is_scripted_ ? 1 : 8) * moment_s;
    const auto time_at = [&](float along) { return glm::mix(from_s, to_s, along); };
    std::array<Pose, 4> poses = {pose_at(from_s), {}, {}, pose_at(to_s)};
    Clip trial{.loops = false, .keys = {{0, Curve::linear, poses[0]}, {1, Curve::linear, poses[3]}}};
    const auto fits = [&](float slack_s) {
      Pose played = poses[0];
      return std::all_of(probes.begin(), is_scripted_ ? probes.end() : probes.begin() + 3, [&](float along) {
        sample_keys(trial, along, Blending::curves, played);
        const Pose early = pose_at(time_at(along) - slack_s);
        return is_between(played, early, slack_s == 0 ? early : pose_at(time_at(along) + slack_s));
      });
    };
    if (!fits(0)) {
      poses[1] = pose_at(time_at(1.0F / 3));
      poses[2] = pose_at(time_at(2.0F / 3));
      trial.keys[0] = {0, Curve::bezier, poses[0], handles_through(poses)};
      if (halvings < most_halvings && to_s - from_s > shortest_s && !fits(moment_s)) {
        add_span(from_s, time_at(0.5F), halvings + 1);
        return add_span(time_at(0.5F), to_s, halvings + 1);
      }
    }
    check_key_count(earlier_keys_ + keys_.size() + 1, project_.rig, project_.path);
    keys_.push_back(std::move(trial.keys[0]));
    keys_.back().time_s = from_s;
  }

  /// Three tell whether a keyframed curve fits. A script may have a corner anywhere.
  static constexpr std::array probes = {0.15F, 0.5F, 0.85F, 0.04F, 0.25F, 0.42F, 0.58F, 0.75F, 0.96F};

  Project& project_;
  const Motion& motion_;
  bool is_scripted_;
  std::size_t earlier_keys_ = 0;
  std::vector<Key> keys_;
  float within_s_ = 0;
  Values whole_turns_;
};

/// How far a motion is from repeating after some time, in tolerances.
class Mismatch {
 public:
  Mismatch(Project& project, const Motion& motion) : project_(project), motion_(motion) {
    for (const float time_s : probes_s) starts_.push_back(values_at(project, motion, time_s, time_s));
  }

  float operator()(float after_s) const {
    float worst = 0;
    for (std::size_t probe = 0; probe < probes_s.size(); ++probe) {
      const float time_s = probes_s[probe] + after_s;
      const Values values = values_at(project_, motion_, time_s, time_s);
      for (std::size_t i = 0; i < values.size(); ++i) {
        const Channel channel = motion_.tracks[i].channel;
        glm::vec3 gap = values[i] - starts_[probe][i];
        if (channel == Channel::rotation) gap -= 360.0F * glm::round(gap / 360.0F);
        worst = std::max(worst, glm::length(gap) / tolerance_of(channel));
      }
    }
    return worst;
  }

  /// Where it is least, between two times that have one dip between them.
  float dip_between(float low_s, float high_s) const {
    for (int narrowings = 0; narrowings < 16; ++narrowings) {
      const float third_s = (high_s - low_s) / 3;
      (*this)(low_s + third_s) < (*this)(high_s - third_s) ? high_s -= third_s : low_s += third_s;
    }
    return (low_s + high_s) / 2;
  }

 private:
  static constexpr std::array probes_s = {0.013F, 0.171F, 0.637F, 1.913F};

  Project& project_;
  const Motion& motion_;
  std::vector<Values> starts_;
};

}  // namespace

Period period_of(Project& project, const Motion& motion) {
  constexpr float step_s = 0.02F;
  constexpr int steps = 1000;
  constexpr float unseen = 10;  // Half a degree.
  if (!is_scripted(motion)) return {};
  const Mismatch mismatch(project, motion);
  Period best{.length_s = steps * step_s, .is_exact = false};
  float least = std::numeric_limits<float>::max();
  float most = 0;
  std::array<float, 3> last{};
  for (int step = 1; step <= steps; ++step) {
    const float time_s = static_cast<float>(step) * step_s;
    last = {last[1], last[2], mismatch(time_s)};
    most = std::max(most, last[2]);
    if (last[1] >= last[0] || last[1] > last[2]) continue;
    const float dip_s = std::round(mismatch.dip_between(time_s - 2 * step_s, time_s) * 1e4F) / 1e4F;
    const float depth = mismatch(dip_s);
    if (depth < std::min(unseen, 0.02F * most)) return {dip_s};
    if (depth < least && dip_s > 1) std::tie(least, best.length_s) = std::pair(depth, dip_s);
  }
  return most < 1 ? Period() : best;
}

std::vector<Key> fit_keys(Project& project, const Motion& motion, float length_s, bool loops) {
  return KeyFitter(project, motion).fit(length_s, loops);
}

}  // namespace zoetrope::rig::blockbench
