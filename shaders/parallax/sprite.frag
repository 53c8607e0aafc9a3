#include "parallax/paint.glsl"

in vec2 v_texel;
flat in ivec4 v_source;
flat in vec3 v_page_opacity_level;

void main() {
  int page = int(v_page_opacity_level.x);
#ifdef MINIFIED
  int level = int(v_page_opacity_level.z);
#else
  const int level = 0;
#endif
#ifdef SMOOTH
  vec4 art = picture_mean(v_source, page, level, v_texel, fwidth(v_texel));
#else
  vec4 art = picture_texel(v_source, page, level, ivec2(v_texel));
#endif
  paint(art * v_page_opacity_level.y);
}
