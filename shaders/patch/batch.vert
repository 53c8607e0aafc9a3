// Many sprites' quads. Each brings its own frame and tint.
#include "patch/levels.glsl"

// A software rasteriser checks the bounds of every uniform that a pixel reads; flat inputs are free of that.
out vec2 v_position;
flat out vec4 v_color;
flat out vec2 v_pixelated_share;
flat out mat3x4 v_fine;
#ifdef BETWEEN_LEVELS
flat out mat3x4 v_coarse;
#endif
#ifdef OVERLAYS
flat out mat2x4 v_overlays;
#endif

void main() {
  v_position = a_position;
  v_color = a_color;
  v_pixelated_share = vec2(u_pixelated, u_coarse_share);
  v_fine = mat3x4(u_fine[0], u_fine[1], a_fine_place);
#ifdef BETWEEN_LEVELS
  v_coarse = mat3x4(u_coarse[0], u_coarse[1], a_coarse_place);
#endif
#ifdef OVERLAYS
  v_overlays = mat2x4(a_fine_overlay, a_coarse_overlay);
#endif
  gl_Position = vec4(a_clip, 0.0, 1.0);
}
