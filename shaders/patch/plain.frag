// Every frame lies whole in an atlas page.
#include "patch/level.glsl"

uniform sampler2D u_fine_page;
uniform sampler2D u_coarse_page;

vec4 read_frame(Level level, sampler2D page) {
  return texture(page, (position_in(level) + level.offset) * level.texel);
}

void main() {
  vec4 color = read_frame(u_fine, u_fine_page);
#ifdef BETWEEN_LEVELS
  color = mix(color, read_frame(u_coarse, u_coarse_page), u_coarse_share);
#endif
  o_color = color * v_color;
}
