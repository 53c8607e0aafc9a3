#include "zoetrope/rig/edit.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/rig/sampling.hpp"

namespace zoetrope::rig {
namespace {

void check_room_for_keys(const Rig& rig, std::size_t more) {
  for (const Clip& clip : rig.clips) more += clip.keys.size();
  io::limits::rig_keys.check(more, rig.name);
}

/// As the reader makes them for a file that lists no states.
bool has_a_state_for_each_clip(const Rig& rig) {
  const auto is_its_clip = [&](const State& state) { return state.name == rig.clips[state.clip].name; };
  return rig.states.size() == rig.clips.size() &&
         std::all_of(rig.states.begin(), rig.states.end(), is_its_clip);
}

int key_at(const Clip& clip, float time_s) {
  const int key = key_before(clip, time_s);
  return key != none && clip.keys[key].time_s == time_s ? key : none;
}

int insert(Clip& clip, Key key) {
  const int index = key_before(clip, key.time_s) + 1;
  clip.keys.insert(clip.keys.begin() + index, std::move(key));
  return index;
}

}  // namespace

int set_key(Rig& rig, int clip, float time_s, Pose pose) {
  Clip& own = rig.clips[clip];
  time_s = std::clamp(time_s, 0.0F, own.duration_s);
  if (const int key = key_at(own, time_s); key != none) {
    own.keys[key].pose = std::move(pose);
    return key;
  }
  check_room_for_keys(rig, 1);
  return insert(own, {time_s, own.keys[std::max(key_before(own, time_s), 0)].curve, std::move(pose)});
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

int add_clip(Rig& rig, Clip clip) {
  io::limits::model_clips.check(rig.clips.size() + 1, rig.name);
  check_room_for_keys(rig, clip.keys.size());
  const std::string stem = clip.name;
  for (int number = 2; find(rig.clips, clip.name) != none; ++number)
    clip.name = fmt::format("{} {}", stem, number);
  if (has_a_state_for_each_clip(rig)) rig.states.push_back({clip.name, count(rig.clips)});
  rig.clips.push_back(std::move(clip));
  return count(rig.clips) - 1;
}

void rename_clip(Rig& rig, int clip, const std::string& name) {
  if (name.empty()) throw io::Error(rig.name, "a clip needs a name");
  if (const int other = find(rig.clips, name); other != none && other != clip) {
    throw io::Error(rig.name, fmt::format(R"(there is already a clip named "{}")", name));
  }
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

void resize_part(Rig& rig, int part, glm::vec3 size) {
  Part& own = rig.parts[part];
  size = glm::clamp(size, 0.0F, longest_length);
  const auto carry = [&](glm::vec3& point) {
    for (int axis = 0; axis < 3; ++axis) {
      if (own.size[axis] == 0) continue;
      const float across = std::clamp((point[axis] - own.center[axis]) / own.size[axis], -0.5F, 0.5F);
      point[axis] =
          std::clamp(point[axis] + across * (size[axis] - own.size[axis]), -longest_length, longest_length);
    }
  };
  for (Decal& decal : own.decals) carry(decal.center);
  for (Part& child : rig.parts) {
    if (child.parent == part) carry(child.pivot);
  }
  own.size = size;
}

int twin_of(const Rig& rig, int part) {
  constexpr std::array<std::array<std::string_view, 2>, 7> sides = {{{"left", "right"},
                                                                     {"Left", "Right"},
                                                                     {"LEFT", "RIGHT"},
                                                                     {"_l", "_r"},
                                                                     {"_L", "_R"},
                                                                     {".l", ".r"},
                                                                     {".L", ".R"}}};
  const std::string& name = rig.parts[part].name;
  for (const auto& pair : sides) {
    for (const int side : {0, 1}) {
      const std::size_t at = name.rfind(pair[side]);
      if (at == std::string::npos) continue;
      const int twin = find(rig.parts, std::string(name).replace(at, pair[side].size(), pair[1 - side]));
      if (twin != none) return twin;
    }
  }
  return part;
}

Pose mirrored(const Rig& rig, const Pose& pose) {
  Pose result = pose;
  result.shift.x = 0 - pose.shift.x;
  for (int part = 0; part < count(rig.parts); ++part) {
    const glm::vec3 angles = pose.rotations_deg[twin_of(rig, part)];
    result.rotations_deg[part] = {angles.x, 0 - angles.y, 0 - angles.z};
  }
  return result;
}

}  // namespace zoetrope::rig
