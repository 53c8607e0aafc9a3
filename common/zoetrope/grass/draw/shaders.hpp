// The files of shaders/grass, which the build embeds.
#pragma once

#include <span>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::grass {

std::span<const io::EmbeddedFile> shader_files();

}  // namespace zoetrope::grass
