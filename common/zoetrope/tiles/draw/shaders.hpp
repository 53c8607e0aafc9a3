// The files of shaders/parallax, which the build embeds.
#pragma once

#include <span>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::tiles {

std::span<const io::EmbeddedFile> shader_files();

}  // namespace zoetrope::tiles
