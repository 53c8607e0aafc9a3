// Reads back a pose that was printed as C++.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// The arrays of write_pose_as_cpp as the JSON of write_pose. Any other text stays as it is. A row is of the
/// part that its comment names, or else of the part in its place.
std::string pose_as_json(const Rig& rig, const std::string& text);

}  // namespace zoetrope::rig
