// A patch of terrain. Toward the distance at which it gives way to one twice its size, its odd vertices slide
// onto the even ones, so patches meet without cracks and change without a jump.
#include "grass/ground.glsl"

layout(location = 0) in vec2 a_corner;  // whole numbers
layout(location = 1) in vec3 a_patch;   // x, z and size

uniform float u_cells;

#ifdef COVERED
centroid out vec3 v_color;
#else
out vec3 v_position;
out vec4 v_shade;
out vec4 v_sun;
out vec4 v_sheen;
out vec3 v_air;
#endif

// A patch borders smaller ones up to 2 + sqrt(2) of its sizes from the eye, and larger ones from 4.
const vec2 SLIDE = vec2(3.42, 3.99);

void main() {
  float cell = a_patch.z / u_cells;
  float sizes_away = distance(a_patch.xy + a_corner * cell, u_eye.xz) / a_patch.z;
  vec2 corner = a_corner - mod(a_corner, 2.0) * smoothstep(SLIDE.x, SLIDE.y, sizes_away);
  Ground ground = ground_at(a_patch.xy + corner * cell);

  // The last hills sink to the horizon, so that new ones rise into view instead of appearing.
  float sunk = smoothstep(0.55 * LAST_SEEN, 0.92 * LAST_SEEN, distance(ground.point.xz, u_eye.xz));
  ground.point.y -= sunk * max(ground.point.y - u_eye.y, 0.0);
  gl_Position = u_clip_from_world * vec4(ground.point, 1.0);

  GroundLight light = light_ground(ground);
#ifdef COVERED
  v_color = ground_color(light, ground.point, noise_at(u_patch_place, ground.point.xz), gust_at(ground.point.xz), 0.0);
#else
  v_position = ground.point;
  v_shade = light.shade;
  v_sun = light.sun;
  v_sheen = light.sheen;
  v_air = light.air;
#endif
}
