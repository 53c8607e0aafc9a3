// The files of shaders/tiger, which the build embeds.
#pragma once

#include <span>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::rig {

std::span<const io::EmbeddedFile> shader_files();

}  // namespace zoetrope::rig
