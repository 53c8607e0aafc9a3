// Adding to a rig, for an importer or an editor. What these leave can be written and read back.
#pragma once

#include <array>

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// Rounded, so that a file is short, and within what it may hold. What is not a number becomes 0.
glm::vec3 tidy_lengths(glm::vec3 lengths);
glm::vec3 tidy_angles(glm::vec3 angles_deg);
glm::vec3 tidy_scales(glm::vec3 scales);

/// A key's handles for the Bézier curve through these poses, which are evenly spaced in time.
std::vector<Pose> handles_through(const std::array<Pose, 4>& poses);

/// Throws io::Error if the rig, with so many more, would have more keys than a file may.
void check_room_for_keys(const Rig& rig, std::size_t more);

/// Appends the clip, numbered if its name is taken, and returns its index. Where every clip has a state of
/// its own name, it gets one too. Throws io::Error at the limits.
int add_clip(Rig& rig, Clip clip);

/// A picture of just this image, which is halved until no side is over `longest_side`.
Picture picture_of(std::string name, io::Image image, int longest_side);

/// Grey, in the place of a texture whose file is missing.
Picture blank_picture(std::string name);

/// Returns the index of this picture, which is added unless the rig has one like it.
int add_picture(Rig& rig, Picture picture);

/// Those that no face, decal or mesh shows.
void drop_unused_pictures(Rig& rig);

}  // namespace zoetrope::rig
