// See unpacked.vert.
in vec2 v_fine_uv;
flat in vec4 v_color;
#ifdef BETWEEN_LEVELS
in vec2 v_coarse_uv;
flat in float v_share;
#endif

uniform sampler2D u_fine_pages;
uniform sampler2D u_coarse_pages;

out vec4 o_color;

void main() {
  vec4 color = texture(u_fine_pages, v_fine_uv);
#ifdef BETWEEN_LEVELS
  color = mix(color, texture(u_coarse_pages, v_coarse_uv), v_share);
#endif
  o_color = color * v_color;
}
