// FBX in, binary or text. The reader in fbx/ is our own, since no packaged one poses these files rightly.
#pragma once

#include "zoetrope/anim/reading.hpp"

namespace zoetrope::anim {

bool is_fbx(io::ByteView file, std::string_view path);

/// In metres, with y up. `file` is the contents of `path`. Throws io::Error.
Draft read_fbx(const io::FileSource& files, const std::string& path, io::ByteView file,
               io::Warnings& warnings, Wanted wanted);

}  // namespace zoetrope::anim
