// Reads the rig file, and single poses as text. docs/rig-file.md has the format.
#pragma once

#include "zoetrope/io/error.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// `name` is for messages. Throws io::Error, which says where in the file.
Rig read_rig(io::ByteView file, std::string_view name, io::Warnings& warnings);

/// Takes a pose, or a whole key. Parts that it does not name are at rest. Throws io::Error.
Pose read_pose(const Rig& rig, std::string_view text, std::string_view name);

}  // namespace zoetrope::rig
