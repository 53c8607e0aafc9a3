// Every frame lies whole in an atlas page.
#include "patch/level.glsl"

vec4 read_frame(Level level, sampler2DArray pages) { return read_page(level, pages, level.place, position_in(level)); }

void main() {
  vec4 color = read_frame(level_of(v_fine), u_fine_pages);
#ifdef BETWEEN_LEVELS
  color = mix(color, read_frame(level_of(v_coarse), u_coarse_pages), v_pixelated_share.y);
#endif
  o_color = color * v_color;
}
