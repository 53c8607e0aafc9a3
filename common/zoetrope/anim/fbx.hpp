// FBX in, binary or text, through Assimp.
#pragma once

#include "zoetrope/anim/reading.hpp"

namespace zoetrope::anim {

bool is_fbx(io::ByteView file, std::string_view path);

/// In metres, with y up. Throws io::Error.
Model read_fbx(const io::FileSource& files, const std::string& path, io::Warnings& warnings, Wanted wanted);

}  // namespace zoetrope::anim
