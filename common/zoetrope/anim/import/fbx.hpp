// FBX in, binary or text. The reader in fbx/ is our own, since no packaged one poses these files rightly.
#pragma once

#include "zoetrope/anim/import/dual_quaternions.hpp"
#include "zoetrope/anim/reading.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::anim {

/// A model as its file has it, to which other files may still add clips.
struct Draft {
  Model model;
  std::vector<DualQuaternionSkin> dual_quaternion_skins{};
};

bool is_fbx(io::ByteView file, std::string_view path);

/// In metres, with y up. `file` is the contents of `path`. Throws io::Error.
Draft read_fbx(const io::FileSource& files, const std::string& path, io::ByteView file,
               io::Warnings& warnings, Wanted wanted);

}  // namespace zoetrope::anim
