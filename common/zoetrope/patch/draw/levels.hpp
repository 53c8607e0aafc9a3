// Choosing a sprite's mip levels, and handing them to the shaders.
#pragma once

#include "zoetrope/gl/program.hpp"
#include "zoetrope/patch/sprite.hpp"

namespace zoetrope::patch {

/// The level for this many device pixels to a pixel of the picture. It comes in 256ths, as on a GPU.
float level_of_detail(const Sprite& sprite, float scale);

/// Sets the uniforms of level.glsl and the textures, for a level of detail and a frame.
void set_levels(const gl::Program& program, const Sprite& sprite, float detail, int frame, bool pixelated);

}  // namespace zoetrope::patch
