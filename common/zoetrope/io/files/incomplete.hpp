// The note that lies in a folder while several of its files are being replaced. Where it stays, the writer
// was killed, and the files that it lists are a mix of two outputs.
#pragma once

#include "zoetrope/io/files.hpp"

namespace zoetrope::io {

/// A sentence, then a file's name on each line.
inline constexpr std::string_view incomplete_note = "zoetrope-incomplete.txt";

/// Throws Error if an input is a file that such a note lists, or a folder that holds one.
void check_complete(const FileSource& files, std::span<const std::string> paths);

}  // namespace zoetrope::io
