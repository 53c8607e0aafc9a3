// Writes the rig file, and single poses as text. What is written reads back bit for bit.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// In the lowest version of the format that holds it.
std::string write_rig(const Rig& rig);

/// JSON that read_pose takes, as does the "pose" of a key in a rig file.
std::string write_pose(const Rig& rig, const Pose& pose);

/// The definitions of C++ arrays of floats.
std::string write_pose_as_cpp(const Rig& rig, const Pose& pose);

}  // namespace zoetrope::rig
