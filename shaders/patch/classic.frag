// The overlay inside a rectangle and the base outside it. The overlay replaces the base rather than covering
// it, so translucent art stays right; and there is one quad, so there is no seam.
#include "patch/level.glsl"

flat in mat2x4 v_overlays;  // the rectangle at each level: minX, minY, maxX and maxY

vec4 read_frame(Level level, sampler2DArray pages, vec4 rect) {
  vec2 position = position_in(level);
  vec4 base = read_page(level, pages, level.base, position);

  // The overlay's coordinates run on over the whole picture. What they find outside the rectangle is not used.
  vec4 overlay = read_page(level, pages, level.place, position - rect.xy);

  bool inside = all(greaterThanEqual(position, rect.xy + 0.5)) && all(lessThanEqual(position, rect.zw - 0.5));
  return inside ? overlay : base;
}

void main() {
  vec4 color = read_frame(level_of(v_fine), u_fine_pages, v_overlays[0]);
#ifdef BETWEEN_LEVELS
  color = mix(color, read_frame(level_of(v_coarse), u_coarse_pages, v_overlays[1]), v_pixelated_share.y);
#endif
  o_color = color * v_color;
}
