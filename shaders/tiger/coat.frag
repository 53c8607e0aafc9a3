// Fur under the scene's sun, sky and clouds; or, for onion skin, a veil. The result is premultiplied.
#include "scene/clouds.glsl"
#include "scene/light.glsl"
#include "scene/view.glsl"

in vec3 v_position;
in vec3 v_normal;
centroid in vec2 v_uv;
in float v_highlight;

uniform sampler2D u_atlas;
uniform vec4 u_ghost;

out vec4 o_color;

const float WRAP = 0.3;  // how far round the light creeps, as it does through fur
const vec3 BOUNCE = vec3(0.24, 0.12, 0.12);
const vec3 HIGHLIGHT = vec3(1.0, 0.95, 0.75);

// Bright colours roll off toward white instead of clipping to another hue.
vec3 shoulder(vec3 color) {
  vec3 over = max(color - 0.7, 0.0);
  return color - over + over / (1.0 + over / 0.3);
}

void main() {
  vec4 coat = texture(u_atlas, v_uv, -0.5);
  vec3 normal = normalize(v_normal);
  vec3 from_eye = v_position - u_eye;
  float rim = 1.0 - abs(dot(normal, normalize(from_eye)));
  rim *= rim;

  float sunward = (dot(normal, u_toward_sun) + WRAP) / (1.0 + WRAP);
  vec3 light = light_from(normal.y, 0.62 * sunward * cloud_light(v_position)) + BOUNCE;
  vec3 color = shoulder(coat.rgb * light * (1.0 + 0.35 * rim));
  color = mix(color, HIGHLIGHT, v_highlight * (0.25 + 0.7 * rim)) + v_highlight * 0.25 * coat.rgb;
  color = to_display(mix(color, u_horizon, haze_over(from_eye)));

  float veil = u_ghost.a * (0.55 + 1.2 * rim);
  o_color = (u_ghost.a > 0.0 ? vec4(u_ghost.rgb, 1.0) * veil : vec4(color, 1.0)) * coat.a;
}
