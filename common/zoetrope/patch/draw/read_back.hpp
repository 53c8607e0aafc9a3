// A sprite's frames as the shaders draw them.
#pragma once

#include "zoetrope/patch/batch.hpp"

namespace zoetrope::patch {

/// Draws `frame` at its own size and reads it back, premultiplied. Waits for the GPU.
io::Image read_back(gl::Device& device, Batch& batch, const Sprite& sprite, int frame);

}  // namespace zoetrope::patch
