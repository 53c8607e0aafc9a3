// Behind the tiger lesson: a morning sky.
#include "backdrops/land.glsl"

in vec2 v_uv;
uniform vec2 u_size;
uniform float u_time;
out vec4 o_color;

const float HORIZON = 0.6;  // Where the lesson's camera puts it
const vec3 HAZE = vec3(0.82, 0.9, 0.86);

void main() {
  vec2 at = (v_uv - vec2(0.5, HORIZON)) * vec2(u_size.x / u_size.y, 1.0);
  vec3 sky = sky_and_hills(at, u_time, HAZE, vec3(0.35, 0.62, 0.92), vec2(0.0, 2.0));
  o_color = vec4(mix(HAZE, sky, smoothstep(0.0, 0.05, at.y)), 1.0);
}
