// Blockbench projects as rigs.
#pragma once

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// A Blockbench project of format 4 or 5, in metres of 16 of its units. Throws io::Error.
Rig read_blockbench(const io::FileSource& files, const std::string& path, io::Warnings& warnings);

}  // namespace zoetrope::rig
