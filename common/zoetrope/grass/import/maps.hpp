// Height and density maps in any format that we read, and settings saved with them.
#pragma once

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::grass {

/// A MapDecoder for an 8- or 16-bit image, an EXR, a TIFF, or raw samples.
scene::Map decode_map(io::ByteView file, std::string_view name);

/// Throws io::Error.
MapFile read_map(const io::FileSource& files, const std::string& path);

/// A map is saved as its values alone, without anything else that its file held. Reading the result gives
/// back exactly the same.
std::string print_settings(const SettingsFile& file);

}  // namespace zoetrope::grass
