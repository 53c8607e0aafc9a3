// The rig file, and single poses as text. What is written reads back bit for bit. docs/rig-file.md has the
// format.
#pragma once

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// `name` is for messages. Throws io::Error, which says where in the file.
Rig read_rig(io::ByteView file, std::string_view name, io::Warnings& warnings);

/// In the lowest version of the format that holds it.
std::string write_rig(const Rig& rig);

/// A Blockbench project of format 4 or 5, in metres of 16 of its units. Throws io::Error.
Rig read_blockbench(const io::FileSource& files, const std::string& path, io::Warnings& warnings);

/// JSON that read_pose takes, as does the "pose" of a key in a rig file.
std::string write_pose(const Rig& rig, const Pose& pose);

/// The definitions of C++ arrays of floats.
std::string write_pose_as_cpp(const Rig& rig, const Pose& pose);

/// Takes a pose, or a whole key. Parts that it does not name are at rest. Throws io::Error.
Pose read_pose(const Rig& rig, std::string_view text, std::string_view name);

}  // namespace zoetrope::rig
