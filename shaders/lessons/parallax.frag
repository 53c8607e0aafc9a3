// The fragment shader
// It fetches one texel, clamped to its own tile so that the next one in the tileset
// never bleeds in. Mist in the valleys sets the layers apart.
in vec2 v_texel;
in float v_height;
flat in int v_tile;

uniform sampler2D u_tileset;
uniform float u_level;
uniform vec3 u_dark;
uniform vec3 u_light;

out vec4 o_color;

void main() {
  ivec2 in_tile = clamp(ivec2(v_texel), 0, 7);
  vec2 texel = texelFetch(u_tileset, in_tile + ivec2(8 * v_tile, 0), 0).rg;
  if (texel.g < 0.5) discard;

  float mist = 0.06 * max(u_level + 1.0 - v_height, 0.0);
  o_color = vec4(mix(u_dark, u_light, min(texel.r + mist, 1.0)), 1.0);
}
