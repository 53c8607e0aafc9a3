// Height and density maps in any format that we read.
#pragma once

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::grass {

/// A MapDecoder for an 8- or 16-bit image, an EXR, or raw samples.
scene::Map decode_map(io::ByteView file, std::string_view name);

/// Throws io::Error.
MapFile read_map(const io::FileSource& files, const std::string& path);

}  // namespace zoetrope::grass
