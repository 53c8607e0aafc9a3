// The files of shaders/crowd, which the build embeds.
#pragma once

#include <span>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::vat {

std::span<const io::EmbeddedFile> shader_files();

}  // namespace zoetrope::vat
