// Blockbench keys each channel of each group by itself, and a rig's key holds a whole pose. So a clip gets a
// key wherever any channel has one, and Bézier handles that give every channel its own curve between them.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "zoetrope/rig/import/authoring.hpp"
#include "zoetrope/rig/import/blockbench/project.hpp"
#include "zoetrope/rig/import/blockbench/track.hpp"
#include "zoetrope/rig/sampling.hpp"

namespace zoetrope::rig::blockbench {
namespace {

using Channel = Track::Channel;

constexpr float moment_s = 0.001F;  ///< Keyframes that are nearer count as one, as they do in Blockbench.

class TrackReader {
 public:
  TrackReader(const Project& project, const Clip& clip) : project_(project), clip_(clip) {}

  void warn(std::string_view cause) const {
    project_.warn(fmt::format(R"(the animation "{}" {})", clip_.name, cause));
  }

  void read_animator(const Field& animator, int part, std::uint64_t& keyframes) {
    if (animator["rotation_global"].boolean_or(false))
      warn("turns a group in global space, which is played as local");
    std::array<Track, 3> own;
    for (const Field& field : fields::list(animator["keyframes"], io::limits::blockbench_keyframes)) {
      io::limits::blockbench_keyframes.check(++keyframes, project_.path);
      constexpr std::array names = {"rotation", "position", "scale"};
      const auto index = std::find(names.begin(), names.end(), field["channel"].text_or("")) - names.begin();
      if (index < 3) own[index].keyframes.push_back(read_keyframe(field, Channel(index)));
    }
    for (int index = 0; index < 3; ++index) {
      std::vector<Keyframe>& all = own[index].keyframes;
      if (all.empty()) continue;
      std::stable_sort(all.begin(), all.end(),
                       [](const Keyframe& a, const Keyframe& b) { return a.time_s < b.time_s; });
      const bool slerps =
          Channel(index) == Channel::rotation && animator["quaternion_interpolation"].boolean_or(false);
      tracks.push_back(
          {part, Channel(index), std::move(all), clip_.loops, slerps, project_.rig.parts[part].rest_deg});
    }
  }

  std::vector<Track> tracks;

 private:
  /// Of a Molang expression, only a number that it starts by adding to is kept.
  float value_of(const Field& field, float rest, float largest) const {
    if (!field.exists() || field.json().is_number()) return fields::number(field, rest, -largest, largest);
    const std::string text = field.text();
    char* end = nullptr;
    const float number = std::strtof(text.c_str(), &end);
    const std::size_t more = text.find_first_not_of(" \t\r\nf;", end - text.c_str());
    if (more != std::string::npos || !std::isfinite(number)) {
      warn("has Molang expressions, of which only the constant is played");
      if (!std::isfinite(number) || end == text.c_str() || (text[more] != '+' && text[more] != '-'))
        return rest;
    }
    if (std::abs(number) > largest) field.fail(fmt::format("is {}; it must be within ±{}", number, largest));
    return number;
  }

  Keyframe read_keyframe(const Field& field, Channel channel) const {
    const float largest =
        std::array{largest_angle_deg, longest_length, largest_scale}[static_cast<int>(channel)];
    const float rest = channel == Channel::scale ? 1 : 0;
    // Before format 5, keyframes have Minecraft's signs.
    glm::vec3 factor(channel == Channel::position ? 1 / units_per_metre : 1);
    if (project_.major_version < 5 && channel != Channel::scale)
      factor *= glm::vec3(-1, channel == Channel::rotation ? -1 : 1, 1);
    const auto point = [&](const Field& of) {
      return factor * glm::vec3(value_of(of["x"], rest, largest), value_of(of["y"], rest, largest),
                                value_of(of["z"], rest, largest));
    };
    const auto handle = [&](const Field& time, const Field& value, float usual_s) {
      return Keyframe::Handle{time.exists() ? fields::vector(time, -1e6F, 1e6F) : glm::vec3(usual_s),
                              factor * fields::vector(value, -1e6F, 1e6F)};
    };
    const std::vector<Field> points = fields::list(field["data_points"]);
    const std::string curve = field["interpolation"].text_or("linear");
    constexpr std::array curves = {"linear", "catmullrom", "bezier", "step"};
    const auto index = std::find(curves.begin(), curves.end(), curve) - curves.begin();
    if (index == 4 || field["easing"].text_or("linear") != "linear")
      warn("has a plugin's easing, which is left out");
    return {.time_s = fields::number(field["time"], 0, -1e6F, 1e6F),
            .interpolation = Keyframe::Interpolation(index % 4),
            .before = point(points.empty() ? field : points.front()),
            .after = point(points.empty() ? field : points.back()),
            .is_split = points.size() > 1,
            .left = handle(field["bezier_left_time"], field["bezier_left_value"], -0.1F),
            .right = handle(field["bezier_right_time"], field["bezier_right_value"], 0.1F)};
  }

  const Project& project_;
  const Clip& clip_;
};

/// Whether the angles agree within 0.05 degrees, and the offsets and scales about as closely.
bool is_near(const Pose& a, const Pose& b) {
  for (int part = 0; part < count(a.rotations_deg); ++part) {
    if (glm::distance(a.rotations_deg[part], b.rotations_deg[part]) > 0.05F ||
        glm::distance(a.translation(part), b.translation(part)) > 0.01F / units_per_metre ||
        glm::distance(a.scale(part), b.scale(part)) > 0.001F) {
      return false;
    }
  }
  return true;
}

/// Makes a clip's keys from tracks.
class KeyFitter {
 public:
  KeyFitter(const Project& project, std::span<const Track> tracks) : project_(project), tracks_(tracks) {
    for (const Clip& clip : project.rig.clips) earlier_keys_ += clip.keys.size();
  }

  std::vector<Key> fit(const Clip& clip) {
    const std::vector<float> times = key_times(clip.duration_s);
    io::limits::rig_keys.check(earlier_keys_ + times.size(), project_.path);
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
      within_s_ = (times[i] + times[i + 1]) / 2;
      const Pose end = pose_at(times[i + 1]);
      // A loop's last key takes the values from just before its end. Any other clip holds those from just
      // after.
      const bool is_last = i + 2 == times.size();
      const float next_within_s = !is_last     ? (times[i + 1] + times[i + 2]) / 2
                                  : clip.loops ? within_s_
                                               : clip.duration_s + moment_s;
      const Pose next = pose_at(times[i + 1], next_within_s);
      if (is_near(end, next)) {
        add_span(times[i], times[i + 1], 0);
      } else {
        add_jump(times[i], times[i + 1], end);
      }
      if (is_last) keys_.push_back({times[i + 1], Curve::linear, next});
    }
    return std::move(keys_);
  }

 private:
  std::vector<float> key_times(float duration_s) const {
    std::vector<float> all;
    for (const Track& track : tracks_) {
      for (const Keyframe& keyframe : track.keyframes) all.push_back(keyframe.time_s);
    }
    std::sort(all.begin(), all.end());
    std::vector<float> times = {0};
    for (const float time_s : all) {
      if (time_s > times.back() + moment_s && time_s < duration_s - moment_s) times.push_back(time_s);
    }
    times.push_back(duration_s);
    return times;
  }

  Pose pose_at(float time_s) const { return pose_at(time_s, within_s_); }

  Pose pose_at(float time_s, float within_s) const {
    Pose pose = project_.rig.rest_pose();
    for (const Track& track : tracks_) {
      const glm::vec3 value = track.value_at(time_s, within_s);
      if (track.channel == Channel::rotation) pose.rotations_deg[track.part] = tidy_angles(value);
      if (track.channel == Channel::position) pose.set_translation(track.part, tidy_lengths(value));
      if (track.channel == Channel::scale) pose.set_scale(track.part, tidy_scales(value));
    }
    return pose;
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

  /// Linear and Catmull-Rom spans are cubics, which fit at once. Slerps and handles that bend time are
  /// halved.
  void add_span(float from_s, float to_s, int halvings) {
    constexpr int most_halvings = 6;
    const auto time_at = [&](float along) { return glm::mix(from_s, to_s, along); };
    const std::array<Pose, 4> poses = {pose_at(from_s), pose_at(time_at(1.0F / 3)),
                                       pose_at(time_at(2.0F / 3)), pose_at(to_s)};
    Clip trial{.loops = false, .keys = {{0, Curve::linear, poses[0]}, {1, Curve::linear, poses[3]}}};
    const auto fits = [&] {
      Pose played = poses[0];
      return std::all_of(probes.begin(), probes.end(), [&](float along) {
        sample_keys(trial, along, Blending::curves, played);
        return is_near(played, pose_at(time_at(along)));
      });
    };
    if (!fits()) {
      trial.keys[0] = {0, Curve::bezier, poses[0], handles_through(poses)};
      if (halvings < most_halvings && to_s - from_s > 8 * moment_s && !fits()) {
        add_span(from_s, time_at(0.5F), halvings + 1);
        return add_span(time_at(0.5F), to_s, halvings + 1);
      }
    }
    io::limits::rig_keys.check(earlier_keys_ + keys_.size() + 1, project_.path);
    keys_.push_back(std::move(trial.keys[0]));
    keys_.back().time_s = from_s;
  }

  static constexpr std::array probes = {0.15F, 0.5F, 0.85F};

  const Project& project_;
  std::span<const Track> tracks_;
  std::size_t earlier_keys_ = 0;
  std::vector<Key> keys_;
  float within_s_ = 0;
};

}  // namespace

Clip read_animation(const Project& project, const Field& animation, std::uint64_t& keyframes) {
  const std::string name = animation["name"].text_or("");
  const float length_s = fields::number(animation["length"], 0, 0, longest_clip_s);
  const Field loop = animation["loop"];
  Clip clip{.name = name.empty() ? "animation" : name,
            .duration_s = length_s > 0 ? std::max(length_s, shortest_clip_s) : 1,
            .loops = loop.exists() && (loop.json() == "loop" || loop.json() == true)};
  TrackReader reader(project, clip);
  for (const char* key : {"anim_time_update", "blend_weight"}) {
    const Field field = animation[key];
    if (!field.exists()) continue;
    const io::Json& script = field.json();
    if (script != "1" && !(script.is_string() && script.get<std::string>().empty()))
      reader.warn(fmt::format("sets {} by Molang, which is left out", key));
  }
  const std::vector<std::string> animators = animation["animators"].keys();
  io::limits::blockbench_animators.check(animators.size(), project.path);
  for (const std::string& uuid : animators) {
    // An animation that came from another project finds its groups by name.
    const Field animator = animation["animators"][uuid];
    const auto group = project.groups.find(uuid);
    const bool is_bone = uuid != "effects" && animator["type"].text_or("bone") == "bone";
    const int part = group != project.groups.end() ? group->second
                     : is_bone                     ? find(project.rig.parts, animator["name"].text_or(""))
                                                   : none;
    if (part != none) reader.read_animator(animator, part, keyframes);
  }
  clip.keys = KeyFitter(project, reader.tracks).fit(clip);
  return clip;
}

}  // namespace zoetrope::rig::blockbench
