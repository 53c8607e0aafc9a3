// Behind the parallax lesson: a sunset in large pixels.
#include "scene/noise.glsl"

in vec2 v_uv;
uniform vec2 u_size;
uniform float u_time;
out vec4 o_color;

const float ROWS = 240.0;

void main() {
  vec2 at = floor(v_uv * vec2(u_size.x / u_size.y, 1.0) * ROWS) / ROWS;
  float height = floor(at.y * 24.0) / 24.0;
  vec3 color = mix(vec3(1.0, 0.76, 0.5), vec3(0.9, 0.45, 0.48), smoothstep(0.4, 0.8, height));
  color = mix(color, vec3(0.42, 0.28, 0.55), smoothstep(0.7, 1.05, height));
  float from_sun = distance(at, vec2(0.42, 0.7));
  color = mix(color, vec3(1.0, 0.95, 0.75), from_sun < 0.1 ? 1.0 : from_sun < 0.125 ? 0.3 : 0.0);
  vec2 in_clouds = vec2(3.0 * at.x + 0.02 * u_time, 26.0 * at.y);
  float cloud = 0.7 * value_noise(in_clouds) + 0.3 * value_noise(in_clouds * vec2(4.0, 2.0));
  if (cloud > 0.7 && at.y > 0.6) color = mix(color, vec3(1.0, 0.78, 0.68), 0.6);
  o_color = vec4(color, 1.0);
}
