// A dome round the eye, at the far plane. Its rows crowd toward the horizon, where the colour changes fastest.
#include "grass/air.glsl"

layout(location = 0) in vec2 a_corner;

uniform vec2 u_cells;

out vec3 v_direction;
out vec4 v_clear;  // the colour of clear sky, and the sun's glow

void main() {
  float turn = 6.2831853 * fract(a_corner.x / u_cells.x);
  float row = (a_corner.y - 1.0) / (u_cells.y - 1.0);
  float rise = row < 0.0 ? -1.0 : row * row;
  vec3 direction = vec3(vec2(sin(turn), cos(turn)) * sqrt(1.0 - rise * rise), rise).xzy;
  gl_Position = (u_clip_from_world * vec4(direction, 0.0)).xyww;

  float glow = sunward(direction);
  float low = exp(-max(rise, 0.0) * (7.5 - 3.0 * glow));
  v_direction = direction;
  v_clear = vec4(mix(u_zenith + u_sun * (0.3 * glow * glow), air_color(glow), low), glow);
}
