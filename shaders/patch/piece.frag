// Part of a page, drawn as any sprite is: for the two wrong ways, and with SHOW_PAGE for the atlas view.
in vec2 v_position;

uniform sampler2DArray u_page;
uniform float u_layer;
uniform vec2 u_offset;  // from v_position to the page's pixels

out vec4 o_color;

vec4 read_page(vec2 position) {
  vec2 uv = (position + u_offset) / vec2(textureSize(u_page, 0).xy);
  return texture(u_page, vec3(uv, u_layer));
}

void main() {
#ifdef SHOW_PAGE
  // A page has no mip levels and is shown small, so average over the screen pixel.
  const vec4 PAPER = vec4(0.0, 0.0, 0.02, 0.45);
  vec2 across = dFdx(v_position) / 3.0;
  vec2 down = dFdy(v_position) / 3.0;
  vec4 color = vec4(0.0);
  for (int i = 0; i < 9; ++i) color += read_page(v_position + across * float(i % 3 - 1) + down * float(i / 3 - 1)) / 9.0;
  o_color = color + PAPER * (1.0 - color.a);
#else
  o_color = read_page(v_position);
#endif
}
