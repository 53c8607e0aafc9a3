// The built-in scene: a lamplighter whose ponytail sways in the wind, painted when the program starts.
#pragma once

#include <memory>

#include "zoetrope/patch/packer.hpp"

namespace zoetrope::patch::art {

/// Fifty frames of 512x640.
std::unique_ptr<FrameSource> character_frames();

}  // namespace zoetrope::patch::art
