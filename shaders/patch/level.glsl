// What the three modes share. Each reads the mip level u_fine and, with BETWEEN_LEVELS, mixes in u_coarse.
// Pages have no mip levels of their own, so texture() may be called in a branch. SwiftShader runs it once for
// four pixels, and textureLod() or texelFetch() for each.
#include "patch/levels.glsl"

in vec2 v_position;

out vec4 o_color;

#ifdef BATCH
flat in vec4 v_color;
flat in vec2 v_pixelated_share;
bool is_pixelated() { return v_pixelated_share.x > 0.0; }
#else
in vec4 v_color;
bool is_pixelated() { return u_pixelated; }
#endif

// Stops at the centres of the edge pixels, so that no sample reaches a neighbour in the atlas.
vec2 position_in(Level level) {
  vec2 position = is_pixelated() ? floor(v_position) + 0.5 : v_position;
  return clamp(position * level.scale, vec2(0.5), level.size - 0.5);
}
