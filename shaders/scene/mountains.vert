// Ranges of mountains, too far away to move: each instance is a band round the eye with a ragged top.
#include "scene/frame.glsl"

layout(location = 0) in vec2 a_corner;  // the step round the band, and 1 at its top

uniform vec2 u_cells;

centroid out vec3 v_color;

float ridge(vec2 at) { return 1.0 - abs(2.0 * value_noise(at) - 1.0); }

void main() {
  float range = float(gl_InstanceID);  // 0 is the nearest
  float turn = 6.2831853 * fract(a_corner.x / u_cells.x);
  vec2 bearing = vec2(sin(turn), cos(turn));
  vec2 at = bearing * (2.6 + 0.5 * range) + 31.0 * range + 7.0;
  float crest = value_noise(at) * (0.55 + 0.45 * ridge(2.3 * at)) + 0.1 * ridge(6.1 * at) + 0.035 * ridge(17.0 * at);
  float rise = a_corner.y * (0.014 + 0.01 * range + crest * crest * (0.06 + 0.025 * range));

  vec3 direction = normalize(vec3(bearing.x, rise, bearing.y));
  gl_Position = u_frame.clip_from_world * vec4(direction, 0.0);
  gl_Position.z = gl_Position.w * (0.999994 + 0.000002 * range);

  // Each range stands in mist, and is paler than the one before. Its colour is linear in height, so that
  // columns of different heights agree.
  float glow = sunward(normalize(vec3(bearing.x, 0.03, bearing.y)));
  vec3 rock = 0.25 * u_frame.zenith + 0.2 * u_frame.from_above;
  float clear = (0.8 - 0.13 * range) * (1.0 - 0.35 * glow) * min(0.003 / u_frame.haze_density, 1.0);
  vec3 top = expose(mix(clear_sky(0.06, glow), rock, clear));
  v_color = mix(expose(air_color(glow)), top, rise / (0.04 + 0.03 * range));
}
