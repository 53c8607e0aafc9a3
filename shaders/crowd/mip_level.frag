// Copies one mip level of a texture into one with few bits. A dither keeps the mean, and leaves 0 and 1 as they are.
uniform sampler2D u_texture;
uniform float u_level;
uniform float u_steps;  // from 0 to 1

in vec2 v_uv;

out vec4 o_color;

void main() {
  float threshold = 0.05 + 0.9 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  o_color = floor(textureLod(u_texture, v_uv, u_level) * u_steps + threshold) / u_steps;
}
