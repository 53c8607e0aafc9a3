// Small copies, whose mip levels are held as whole frames with a border. That leaves a pixel only the read itself.
#include "patch/levels.glsl"

out vec2 v_fine_uv;
flat out vec4 v_color;
#ifdef BETWEEN_LEVELS
out vec2 v_coarse_uv;
flat out float v_share;
#endif

void main() {
  v_fine_uv = (vec2(a_fine_place.xy) + a_position * u_fine[0].z) * u_fine[1].xy;
  v_color = a_color;
#ifdef BETWEEN_LEVELS
  v_coarse_uv = (vec2(a_coarse_place.xy) + a_position * u_coarse[0].z) * u_coarse[1].xy;
  v_share = u_coarse_share;
#endif
  gl_Position = vec4(a_clip, 0.0, 1.0);
}
