// Edits that keep a rig valid: whatever they leave can be written and read back.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// Puts `pose` at that time, in a new key or in the one that is there, and returns its index. Throws
/// io::Error if the rig has all the keys that a file may.
int set_key(Rig& rig, int clip, float time_s, Pose pose);

/// Returns the key's new index. It may pass others, but stays where it is rather than land on one.
int move_key(Clip& clip, int key, float time_s);

/// The only key stays.
void delete_key(Clip& clip, int key);

/// A time for a new key: half way from `key` to the next, or to the clip's end, or else to the one before.
float time_after(const Clip& clip, int key);

/// Stretches the keys and blinks with it, and slows a gait to keep its stride.
void set_duration(Clip& clip, float duration_s);

/// Appends the clip, numbered if its name is taken, and returns its index. Where every clip has a state of
/// its own name, it gets one too. Throws io::Error at the limits.
int add_clip(Rig& rig, Clip clip);

/// A state that is named after the clip follows. Throws io::Error if the name is empty or another clip's.
void rename_clip(Rig& rig, int clip, const std::string& name);

/// The states that play it go with it. The only clip stays.
void delete_clip(Rig& rig, int clip);

/// The box keeps its centre. Its decals and its children's pivots keep their places on it, so that a larger
/// head does not swallow its eyes.
void resize_part(Rig& rig, int part, glm::vec3 size);

/// The part of the other side, by "left" and "right", or "_l" and ".L" and their like; else the part itself.
int twin_of(const Rig& rig, int part);

/// The pose as seen in a mirror at x = 0.
Pose mirrored(const Rig& rig, const Pose& pose);

}  // namespace zoetrope::rig
