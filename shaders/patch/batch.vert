// Many sprites' quads, already placed. Each brings its own frame and tint.
#include "patch/levels.glsl"

layout(location = 0) in vec2 a_clip;
layout(location = 1) in vec2 a_position;  // in the picture's pixels
layout(location = 2) in uvec4 a_places;   // where its frame starts in the page or the index, at the fine level and the coarse
layout(location = 3) in vec4 a_color;     // premultiplied

out vec2 v_position;
flat out vec4 v_color;

// A software rasteriser checks the bounds of every uniform that a pixel reads; flat inputs are free of that.
flat out vec2 v_pixelated_share;
flat out mat3x4 v_fine;
#ifdef BETWEEN_LEVELS
flat out mat3x4 v_coarse;
#endif

mat3x4 with_block(Level level, uvec2 block) {
  return mat3x4(level.size, level.scale, level.cell_size, level.texel, level.entry, block, 0.0, 0.0);
}

void main() {
  v_position = a_position;
  v_color = a_color;
  v_pixelated_share = vec2(u_pixelated, u_coarse_share);
  v_fine = with_block(u_fine, a_places.xy);
#ifdef BETWEEN_LEVELS
  v_coarse = with_block(u_coarse, a_places.zw);
#endif
  gl_Position = vec4(a_clip, 0.0, 1.0);
}
