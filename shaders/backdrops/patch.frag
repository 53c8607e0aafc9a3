// Behind the patch lesson: a night sky over treetops, with drifting lights that show through the lanterns' glass.
#include "scene/noise.glsl"

in vec2 v_uv;
uniform vec2 u_size;
uniform float u_time;
out vec4 o_color;

// One soft disc in each cell of a grid.
float lights(vec2 at, float radius) {
  vec2 cell = floor(at);
  vec2 centre = 0.25 + 0.5 * vec2(value_noise(cell), value_noise(cell + 71.0));
  return value_noise(cell + 33.0) * (1.0 - smoothstep(0.5 * radius, radius, distance(at - cell, centre)));
}

void main() {
  vec2 at = (v_uv - vec2(0.5, 0.0)) * vec2(u_size.x / u_size.y, 1.0);
  vec3 color = mix(vec3(0.42, 0.2, 0.36), vec3(0.05, 0.06, 0.2), sqrt(at.y));
  color += at.y * lights(at * 14.0, 0.04);
  for (float row = 1.0; row <= 2.0; row += 1.0) {
    float tops = 0.3 / row * (0.3 + value_noise(vec2(3.0 * at.x, 9.0 * row)));
    tops -= 0.1 * abs(fract(17.0 * at.x / row) - 0.5);
    color = mix(color * 0.6, color, smoothstep(-0.003, 0.003, at.y - tops));
  }
  color += vec3(0.3, 0.18, 0.06) * (1.0 - at.y) * lights(at * 5.0 - vec2(0.03, 0.08) * u_time, 0.13);
  o_color = vec4(color, 1.0);
}
