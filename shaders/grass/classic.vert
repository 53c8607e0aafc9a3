// The textbook blade: wrapped into a square round the eye, scaled by noise and sheared by a sine.
#include "scene/turf.glsl"

layout(location = 0) in vec2 a_shape;  // side, and height from 0 to 1
layout(location = 1) in vec4 a_blade;  // position in the field, turn and rank, each from 0 to 1

uniform vec2 u_blade_size;  // width and height
uniform vec2 u_corner;
uniform float u_field_size;
uniform vec2 u_offset;
uniform vec2 u_wave;  // radians for each metre downwind, and the phase now

centroid out vec3 v_color;
invariant gl_Position;

void main() {
  // A blade that scrolls out on one side comes back in on the other.
  vec2 at = u_corner + mod(a_blade.xy * u_field_size - u_offset - u_corner, u_field_size);

  Ground ground = ground_at(at);
  float noise = noise_at(u_patch_place, at);
  float grows = step(a_blade.w, density_on(ground) - 1e-6);
  vec2 size = u_blade_size * vec2(0.5, 0.45 + 0.4 * noise + 0.3 * a_blade.w) * grows;

  float along = a_shape.y;
  vec2 facing = vec2(cos(6.2832 * a_blade.z), sin(6.2832 * a_blade.z));
  float wind = u_frame.wind * (0.5 + 0.4 * sin(dot(at, u_frame.wind_direction) * u_wave.x + u_wave.y));
  vec2 shear = (u_frame.wind_direction * wind + 0.3 * facing) * along * along;

  vec3 position = ground.point;
  position.xz += vec2(-facing.y, facing.x) * a_shape.x * size.x * (1.0 - along * along) + shear * size.y;
  position.y += along * size.y;
  gl_Position = to_clip(position);

  vec3 light = u_frame.from_above + u_frame.sun * sunlight_at(position) * (0.55 + 0.6 * abs(dot(facing, u_frame.toward_sun.xz)));
  vec3 color = blade_color(0.7 * noise + 0.2 * along, at) * light * (0.1 + 0.9 * along * along);
  v_color = expose(mix(color, u_frame.horizon, haze_over(sight_to(position))));
}
