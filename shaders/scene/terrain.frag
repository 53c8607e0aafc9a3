// Ground that is seen: patches, gusts and cloud shadow go on over it where the blades leave off.
#include "scene/terrain.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec4 v_shade;
in vec4 v_sun;
in vec4 v_sheen;
in vec3 v_air;

uniform vec2 u_grain_origin;

out vec4 o_color;

void main() {
  // Each noise fades to its mean before its cells are smaller than a pixel.
  vec2 at = v_position.xz;
  vec2 footprint = fwidth(at);
  float pixel = footprint.x + footprint.y;
  vec2 sharpness = clamp(1.3 - pixel * vec2(0.55, 0.1), 0.0, 1.0);
  float grain = 0.45 * (value_noise(2.0 * (u_grain_origin + at)) - 0.5) * sharpness.x;
#if !defined(UNDER_GRASS) || defined(SHADOW)
  // Fine detail is needed only where the ground shows from close by: where it is bare, or trodden flat.
  vec2 close = clamp(1.0 - pixel * vec2(7.0, 22.0), 0.0, 1.0);
  grain *= 1.0 - 0.6 * close.x;
  grain += 0.3 * (value_noise(11.0 * (u_grain_origin + at)) - 0.5) * close.x;
  grain += 0.6 * (value_noise(43.0 * (u_grain_origin + at)) - 0.5) * close.y;
#endif
  float patches = mix(0.5, noise_at(u_patch_place, at), sharpness.y);
  float gust = mix(0.3, gust_at(at), sharpness.y);
#ifdef SPARSE
  Ground ground = Ground(v_position, ground_at(at).normal);  // finer than the patch's, for the slope limit
#else
  Ground ground = Ground(v_position, v_normal);
#endif
  o_color = vec4(ground_color(GroundLight(v_shade, v_sun, v_sheen, v_air), ground, patches, gust, grain), 1.0);
}
