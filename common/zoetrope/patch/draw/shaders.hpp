// The files of shaders/patch, which the build embeds.
#pragma once

#include <span>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::patch {

std::span<const io::EmbeddedFile> shader_files();

}  // namespace zoetrope::patch
