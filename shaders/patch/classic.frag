// The overlay inside a rectangle and the base outside it. The overlay replaces the base rather than covering
// it, so translucent art stays right; and there is one quad, so there is no seam.
#include "patch/level.glsl"

uniform sampler2D u_fine_base;
uniform sampler2D u_fine_page;
uniform sampler2D u_coarse_base;
uniform sampler2D u_coarse_page;

vec4 read_frame(Level level, sampler2D base_page, sampler2D overlay_page) {
  vec2 position = position_in(level);
  vec4 base = texture(base_page, position * level.to_base.xy + level.to_base.zw);

  // The overlay's coordinates run on over the whole picture. What they find outside the rectangle is not used.
  vec4 overlay = texture(overlay_page, (position + level.offset) * level.texel);

  bool inside = all(greaterThanEqual(position, level.rect.xy)) && all(lessThanEqual(position, level.rect.zw));
  return inside ? overlay : base;
}

void main() {
  vec4 color = read_frame(u_fine, u_fine_base, u_fine_page);
#ifdef BETWEEN_LEVELS
  color = mix(color, read_frame(u_coarse, u_coarse_base, u_coarse_page), u_coarse_share);
#endif
  o_color = color * v_color;
}
