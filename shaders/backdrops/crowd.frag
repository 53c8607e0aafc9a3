// Behind the crowd lesson: deep water, with shafts of light from the surface.
#include "scene/noise.glsl"

in vec2 v_uv;
uniform vec2 u_size;
uniform float u_time;
out vec4 o_color;

void main() {
  vec2 from_sun = (v_uv - vec2(0.42, 1.25)) * vec2(u_size.x / u_size.y, 1.0);
  float depth = length(from_sun);
  float shafts = value_noise(vec2(11.0 * atan(from_sun.x, -from_sun.y), 0.3 * u_time));
  vec3 color = mix(vec3(0.05, 0.5, 0.66), vec3(0.01, 0.11, 0.27), smoothstep(0.3, 1.5, depth));
  color += vec3(0.6, 0.65, 0.5) * (0.7 + 0.6 * shafts) * exp(-3.5 * (depth - 0.15));
  o_color = vec4(color, 1.0);
}
