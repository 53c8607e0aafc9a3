// A picture of the atlas. With ACTORS, a page below 0 means one of the actors' own texture, so that one draw call can
// hold both in any order.
#include "parallax/paint.glsl"

in vec2 v_texel;
flat in ivec4 v_source;
flat in vec2 v_page_level;
flat in vec4 v_color;

#ifdef ACTORS
uniform sampler2D u_actors;
flat in vec2 v_actor_texel;

vec4 actor(bool is_pixelated) {
  vec2 texel = clamp(is_pixelated ? floor(v_texel) + 0.5 : v_texel, vec2(0.5), vec2(v_source.zw) - 0.5);
  return texture(u_actors, (vec2(v_source.xy) + texel) * v_actor_texel);
}
#endif

void main() {
  int page = int(v_page_level.x);
#ifdef MINIFIED
  int level = int(v_page_level.y);
#else
  const int level = 0;
#endif
#ifdef SMOOTH
  vec4 art = picture_mean(v_source, page, level, v_texel, fwidth(v_texel));
#else
  vec4 art = picture_texel(v_source, page, level, ivec2(v_texel));
#endif
#ifdef ACTORS
  if (page < 0) art = actor(page == -2);
#endif
  paint(art * v_color);
}
