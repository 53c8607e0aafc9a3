#include "edit.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/legs.hpp"
#include "zoetrope/rig/tree.hpp"

namespace zoetrope::rig {
namespace {

int key_at(const Clip& clip, float time_s) {
  const int key = key_before(clip, time_s);
  return key != none && clip.keys[key].time_s == time_s ? key : none;
}

int insert(Clip& clip, Key key) {
  const int index = key_before(clip, key.time_s) + 1;
  clip.keys.insert(clip.keys.begin() + index, std::move(key));
  return index;
}

/// The handles that give the clip's shape between two times of one span.
std::vector<Pose> handles_between(const Rig& rig, const Clip& clip, float from_s, float to_s) {
  std::array<Pose, 4> poses;
  for (int i = 0; i < 4; ++i) {
    poses[i] = rig.rest_pose();
    sample_keys(clip, glm::mix(from_s, to_s, static_cast<float>(i) / 3), Blending::curves, poses[i]);
  }
  return handles_through(poses);
}

}  // namespace

void add_change(const Pose& before, const Pose& after, Pose& pose) {
  for (int part = 0; part < count(pose.rotations_deg); ++part) {
    if (const glm::vec3 turn = after.rotations_deg[part] - before.rotations_deg[part]; turn != glm::vec3(0))
      pose.rotations_deg[part] = tidy_angles(pose.rotations_deg[part] + turn);
    if (const glm::vec3 move = after.translation(part) - before.translation(part); move != glm::vec3(0))
      pose.set_translation(part, tidy_lengths(pose.translation(part) + move));
  }
}

int set_key(Rig& rig, int clip, float time_s, Pose pose) {
  Clip& own = rig.clips[clip];
  time_s = std::clamp(time_s, 0.0F, own.duration_s);
  if (const int key = key_at(own, time_s); key != none) {
    own.keys[key].pose = std::move(pose);
    return key;
  }
  check_room_for_keys(rig, 1);
  const int before = key_before(own, time_s);
  Key key{time_s, own.keys[std::max(before, 0)].curve, std::move(pose)};
  if (key.curve == Curve::bezier && before != none && before + 1 < count(own.keys)) {
    key.handles = handles_between(rig, own, time_s, own.keys[before + 1].time_s);
    own.keys[before].handles = handles_between(rig, own, own.keys[before].time_s, time_s);
  }
  return insert(own, std::move(key));
}

int move_key(Clip& clip, int key, float time_s) {
  time_s = std::clamp(time_s, 0.0F, clip.duration_s);
  if (key_at(clip, time_s) != none) return key;
  Key moved = std::move(clip.keys[key]);
  clip.keys.erase(clip.keys.begin() + key);
  moved.time_s = time_s;
  return insert(clip, std::move(moved));
}

void delete_key(Clip& clip, int key) {
  if (clip.keys.size() > 1) clip.keys.erase(clip.keys.begin() + key);
}

float time_after(const Clip& clip, int key) {
  const float time_s = clip.keys[key].time_s;
  if (key + 1 < count(clip.keys)) return (time_s + clip.keys[key + 1].time_s) / 2;
  if (time_s < clip.duration_s) return (time_s + clip.duration_s) / 2;
  return (time_s + (key > 0 ? clip.keys[key - 1].time_s : 0)) / 2;
}

void set_duration(Clip& clip, float duration_s) {
  duration_s = std::clamp(duration_s, shortest_clip_s, longest_clip_s);
  const double stretch = double{duration_s} / clip.duration_s;
  const auto stretched = [&](float time_s) {
    return std::min(static_cast<float>(time_s * stretch), duration_s);
  };
  for (Key& key : clip.keys) key.time_s = stretched(key.time_s);
  const auto together = [](const Key& a, const Key& b) { return a.time_s == b.time_s; };
  clip.keys.erase(std::unique(clip.keys.begin(), clip.keys.end(), together), clip.keys.end());
  for (float& time_s : clip.blinks_s) time_s = stretched(time_s);
  clip.speed = std::clamp(static_cast<float>(clip.speed / stretch), -longest_length, longest_length);
  clip.duration_s = duration_s;
}

void rename_clip(Rig& rig, int clip, const std::string& name) {
  check_new_name(rig, rig.clips, clip, name, "clip");
  const int state = find(rig.states, rig.clips[clip].name);
  if (state != none && rig.states[state].clip == clip && find(rig.states, name) == none)
    rig.states[state].name = name;
  rig.clips[clip].name = name;
}

void delete_clip(Rig& rig, int clip) {
  if (rig.clips.size() == 1) return;
  rig.clips.erase(rig.clips.begin() + clip);
  for (State& state : rig.states) {
    for (int* index : {&state.clip, &state.enter, &state.exit}) {
      *index = *index == clip ? none : *index - int{*index > clip};
    }
  }
  std::erase_if(rig.states, [](const State& state) { return state.clip == none; });
  if (rig.states.empty()) rig.states.push_back({rig.clips[0].name, 0});
}

void pin_paws(const Rig& rig, const Clip& clip, const Pose& before, int free_part, Key& key) {
  Posture posture(rig);
  const auto matrices_of = [&](const Pose& pose) {
    std::vector<glm::mat4> world(rig.parts.size());
    posture.pose = pose;
    add_layers(rig, clip, key.time_s, posture);
    compose(rig, posture, world);
    return world;
  };
  std::vector<Leg> legs = legs_of(rig);
  std::erase_if(legs, [&](const Leg& leg) { return is_within(rig, free_part, leg.hip()); });
  // Each leg is solved from its pose in `before`, so that a drag there and back leaves it unchanged.
  for (const Leg& leg : legs) {
    for (const int part : leg.parts) key.pose.rotations_deg[part] = before.rotations_deg[part];
    key.pose.set_translation(leg.hip(), before.translation(leg.hip()));
  }
  const std::vector<glm::mat4> pinned = matrices_of(before);
  const std::vector<glm::mat4> world = matrices_of(key.pose);
  const Pose unplanted = posture.pose;
  for (const Leg& leg : legs) plant(rig, leg, footing_of(leg, pinned), world, posture);
  add_change(unplanted, posture.pose, key.pose);
}

int add_state(Rig& rig, int clip) {
  io::limits::rig_list.check(rig.states.size() + 1, rig.name);
  rig.states.push_back({unused_name(rig.states, rig.clips[clip].name), clip});
  return count(rig.states) - 1;
}

void delete_state(Rig& rig, int state) {
  if (rig.states.size() > 1) rig.states.erase(rig.states.begin() + state);
}

void add_wave(const Rig& rig, Clip& clip, int part) {
  io::limits::rig_list.check(clip.waves.size() + 1, rig.name);
  Wave wave{.parts = {part}, .axis = 1, .sine = {.amplitude = 15}, .lag = 0.12F};
  while (++part < count(rig.parts) && rig.parts[part].parent == part - 1) wave.parts.push_back(part);
  clip.waves.push_back(std::move(wave));
}

void add_blink(const Rig& rig, Clip& clip, float time_s) {
  io::limits::rig_list.check(clip.blinks_s.size() + 1, rig.name);
  clip.blinks_s.push_back(std::clamp(time_s, 0.0F, clip.duration_s));
}

}  // namespace zoetrope::rig
