// A dome round the eye, at the far plane. Its rows crowd toward the horizon, where the colour changes fastest.
#include "scene/frame.glsl"
#include "scene/cloud_layer.glsl"

layout(location = 0) in vec2 a_corner;

uniform vec2 u_cells;

out vec3 v_place;
out vec2 v_toward_sun;  // in the clouds' texture
out vec3 v_direction;
out vec3 v_clear;
out vec3 v_cloud_shade;
out vec3 v_cloud_lit;

void main() {
  float turn = 6.2831853 * fract(a_corner.x / u_cells.x);
  float row = (a_corner.y - 1.0) / (u_cells.y - 1.0);
  float rise = row < 0.0 ? -1.0 : row * row;
  vec3 direction = vec3(vec2(sin(turn), cos(turn)) * sqrt(max(1.0 - rise * rise, 0.0)), rise).xzy;
  gl_Position = (u_frame.clip_from_world * vec4(direction, 0.0)).xyww;

  float glow = sunward(direction);
  vec3 clear = clear_sky(rise, glow);
  vec3 shade = 0.3 * u_frame.from_above + 0.38 * clear + 0.05 * u_frame.sun;
  v_place = cloud_place(direction);
  v_toward_sun = normalize(u_frame.toward_sun.xz - 0.75 * direction.xz + 1e-4);
  v_direction = direction;
  v_clear = expose(clear);
  v_cloud_shade = expose(shade);
#ifdef NIGHT
  v_cloud_lit = expose(shade + 0.3 * u_frame.horizon);
#else
  v_cloud_lit = expose(shade + 0.3 * u_frame.horizon + u_frame.sun * (0.3 + 0.7 * glow));
#endif
}
