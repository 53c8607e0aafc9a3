// A patch of terrain. Toward the distance at which it gives way to one twice its size, its odd vertices morph
// onto the even ones, so patches meet without cracks and change without a jump.
#include "scene/terrain.glsl"

layout(location = 0) in vec2 a_corner;  // whole numbers
layout(location = 1) in vec3 a_patch;   // x, z and size

uniform float u_cells;

#ifdef BY_VERTEX
centroid out vec3 v_color;
#else
out vec3 v_position;
out vec3 v_normal;
out vec4 v_shade;
out vec4 v_sun;
out vec4 v_sheen;
out vec3 v_air;
#endif

invariant gl_Position;

void main() {
  float cell = a_patch.z / u_cells;
  float sizes_away = distance(a_patch.xy + a_corner * cell, u_lod.xz) / a_patch.z;
  // A patch borders smaller ones up to its diagonal beyond the split distance, and larger ones from twice that distance.
  vec2 corner = a_corner - mod(a_corner, 2.0) * smoothstep(u_lod.w + 1.42, 2.0 * u_lod.w - 0.01, sizes_away);
  Ground ground = ground_at(clamp(a_patch.xy + corner * cell, u_extent.xy, u_extent.zw));

  // The last hills sink to the horizon, so that new ones rise into view instead of appearing.
  float sunk = smoothstep(0.55 * u_range, 0.92 * u_range, distance(ground.point.xz, u_lod.xz));
  ground.point.y -= sunk * max(ground.point.y - u_lod.y, 0.0);
  gl_Position = to_clip(ground.point);

  GroundLight light = light_ground(ground);
#ifdef BY_VERTEX
  v_color = ground_color(light, ground, noise_at(u_patch_place, ground.point.xz), gust_at(ground.point.xz), 0.0);
#else
  v_position = ground.point;
  v_normal = ground.normal;
  v_shade = light.shade;
  v_sun = light.sun;
  v_sheen = light.sheen;
  v_air = light.air;
#endif
}
