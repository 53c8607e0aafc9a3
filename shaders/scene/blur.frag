// Softens an outline's alpha: four bilinear taps between texels make a 3x3 tent.
in vec2 v_uv;

uniform sampler2D u_outline;
uniform float u_texel;

out vec4 o_color;

float tap(float x, float y) { return textureLod(u_outline, v_uv + vec2(x, y) * (0.7 * u_texel), 0.0).a; }

void main() {
  o_color = vec4(0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)));
}
