// A patch of terrain. Toward the distance at which it gives way to one twice its size, its odd vertices slide
// onto the even ones, so patches meet without cracks and change without a jump.
#include "grass/canopy.glsl"

layout(location = 0) in vec2 a_corner;  // whole numbers
layout(location = 1) in vec3 a_patch;   // x, z and size

uniform float u_cells;

out vec3 v_position;
out vec4 v_light;  // sun on the slope, glow, haze, and the region's dryness

void main() {
  float cell = a_patch.z / u_cells;
  float sizes_away = distance(a_patch.xy + a_corner * cell, u_eye.xz) / a_patch.z;
  vec2 corner = a_corner - mod(a_corner, 2.0) * clamp((sizes_away - 3.42) / 0.57, 0.0, 1.0);
  Ground ground = ground_at(a_patch.xy + corner * cell);
  gl_Position = u_clip_from_world * vec4(ground.point, 1.0);

  const float LAST_SEEN = 660.0;
  vec3 from_eye = ground.point - u_eye;
  float glow = sunward(normalize(from_eye));
  float haze = mix(haze_before(from_eye, glow), 1.0, smoothstep(0.6 * LAST_SEEN, LAST_SEEN, length(from_eye.xz)));
  v_position = ground.point;
  v_light = vec4(sun_on_slope(ground.normal), glow, haze, noise_at(u_region_place, ground.point.xz));
}
