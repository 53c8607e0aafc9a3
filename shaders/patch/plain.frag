// Every frame lies whole in an atlas page.
#include "patch/batched.glsl"

uniform sampler2D u_fine_page;
uniform sampler2D u_coarse_page;

vec4 read_frame(Level level, sampler2D page) {
  return texture(page, (position_in(level) + level.offset) * level.texel);
}

void main() {
  vec4 color = read_frame(unpacked(v_fine), u_fine_page);
#ifdef BETWEEN_LEVELS
  color = mix(color, read_frame(unpacked(v_coarse), u_coarse_page), v_pixelated_share.y);
#endif
  o_color = color * v_color;
}
