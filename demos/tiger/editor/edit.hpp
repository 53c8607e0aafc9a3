// Edits to clips, keys and states, which keep a rig valid: whatever they leave can be written and read back.
#pragma once

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/rig/import/authoring.hpp"

namespace zoetrope::rig {

/// Adds to `pose` the turns and moves of parts that take `before` to `after`. Those two may have layers that
/// it lacks.
void add_change(const Pose& before, const Pose& after, Pose& pose);

/// Throws io::Error unless item `index` may take this name. `kind` is "clip", "part" or "state".
template <class Named>
void check_new_name(const Rig& rig, const std::vector<Named>& items, int index, const std::string& name,
                    const char* kind) {
  if (name.empty()) throw io::Error(rig.name, fmt::format("a {} needs a name", kind));
  if (const int other = find(items, name); other != none && other != index)
    throw io::Error(rig.name, fmt::format(R"(there is already a {} named "{}")", kind, name));
}

/// Puts `pose` at that time, in a new key or in the one that is there, and returns its index. A Bézier
/// curve that it divides keeps its shape. Throws io::Error if the rig has all the keys that a file may.
int set_key(Rig& rig, int clip, float time_s, Pose pose);

/// Returns the key's new index. It may pass others, but stays where it is rather than land on one.
int move_key(Clip& clip, int key, float time_s);

/// The only key stays.
void delete_key(Clip& clip, int key);

/// A time for a new key: half way from `key` to the next, or to the clip's end, or else to the one before.
float time_after(const Clip& clip, int key);

/// Stretches the keys and blinks with it, and slows a gait to keep its stride.
void set_duration(Clip& clip, float duration_s);

/// A state that is named after the clip follows. Throws io::Error if the name is empty or another clip's.
void rename_clip(Rig& rig, int clip, const std::string& name);

/// The states that play it go with it. The only clip stays.
void delete_clip(Rig& rig, int clip);

/// Bends the legs of `key` to put their paws back where `before` had them. `free_part`'s leg is left alone.
void pin_paws(const Rig& rig, const Clip& clip, const Pose& before, int free_part, Key& key);

/// A state that plays the clip, under its name or a numbered one. Throws io::Error at the limit.
int add_state(Rig& rig, int clip);

/// The only state stays.
void delete_state(Rig& rig, int state);

/// A wave down the part and the chain of its first children. Throws io::Error at the limit.
void add_wave(const Rig& rig, Clip& clip, int part);

/// Throws io::Error at the limit.
void add_blink(const Rig& rig, Clip& clip, float time_s);

}  // namespace zoetrope::rig
