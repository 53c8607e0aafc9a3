// Edits to a creature's parts. Like those of edit.hpp, they keep a rig valid. Those that add or move parts
// return where the part now is, and throw io::Error at the limits.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/rig/import/authoring.hpp"

namespace zoetrope::rig {

/// As the last child of its parent, numbered if its name or its twin's is taken.
int add_part(Rig& rig, Part part);

/// With its descendants and their keys, a little behind the original.
int copy_part(Rig& rig, int part);

/// Makes the twins of the part and its descendants their mirror images, and adds those that are missing.
/// A part whose name has no side gets one. Throws io::Error for a part in the middle.
int mirror_part(Rig& rig, int part);

/// With `and_twin`, a pair stays a pair: "horn" makes them "left_horn" and "right_horn". Throws io::Error if
/// a name is empty or another part's.
void rename_part(Rig& rig, int part, std::string name, bool and_twin);

/// It stays where it is at rest. `parent` may be `none`, and is not the part or a descendant.
int reparent(Rig& rig, int part, int parent);

/// With its descendants. Throws io::Error if that would leave none.
void delete_part(Rig& rig, int part);

/// Fits the part's box and meshes into `box`. Its decals and its children's pivots keep their places on it,
/// so that a larger head does not swallow its eyes.
void reshape_part(Rig& rig, int part, const anim::Box& box);

/// Gives each blank picture that of its name in `whole`, and its meshes the shading that they have there.
void fill_blanks(Rig& rig, const Rig& whole);

/// Raises or lowers the creature until its lowest point at rest is on y = 0.
void stand_on_ground(Rig& rig);

}  // namespace zoetrope::rig
