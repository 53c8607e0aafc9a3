// Behind the grass lesson: an evening sky, and the soil under the blades.
#include "backdrops/land.glsl"

in vec2 v_uv;
uniform vec2 u_size;
uniform float u_time;
out vec4 o_color;

const float HORIZON = 0.61;  // Where the lesson's camera puts it

void main() {
  vec2 at = (v_uv - vec2(0.5, HORIZON)) * vec2(u_size.x / u_size.y, 1.0);
  vec3 sky = sky_and_hills(at, u_time, vec3(1.0, 0.86, 0.62), vec3(0.36, 0.56, 0.8), vec2(0.35, 0.17));
  vec3 soil = mix(vec3(0.68, 0.72, 0.38), vec3(0.04, 0.12, 0.06), smoothstep(0.07, 0.3, -at.y));
  o_color = vec4(mix(soil, sky, smoothstep(-0.03, 0.01, at.y)), 1.0);
}
