// Cloud shadow, as scene::set_clouds gives it. Whatever calls this darkens together.
#include "scene/noise.glsl"

uniform vec3 u_cloud_place;  // the noise's coordinates at the origin, and their change over a metre
uniform float u_cloud_cover;
uniform float u_cloud_darkness;

// The share of sunlight that reaches a point.
float cloud_light(vec3 point) {
  const float EDGE = 0.22;
  float gap = value_noise(u_cloud_place.xy + point.xz * u_cloud_place.z);
  float edge = u_cloud_cover * (1.0 + EDGE);
  return 1.0 - u_cloud_darkness * (1.0 - smoothstep(edge - EDGE, edge, gap));
}
