#include "parallax/paint.glsl"

in vec2 v_texel;
flat in ivec4 v_source;
flat in vec2 v_page_and_opacity;

void main() {
  int page = int(v_page_and_opacity.x);
#ifdef SMOOTH
  vec4 art = picture_mean(v_source, page, v_texel, clamp(fwidth(v_texel), 1e-3, 1.0));
#else
  vec4 art = picture_texel(v_source, page, ivec2(v_texel));
#endif
  paint(art * v_page_and_opacity.y);
}
