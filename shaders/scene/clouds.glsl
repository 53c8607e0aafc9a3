// Cloud shadow. Whatever calls this darkens together.
#include "scene/block.glsl"
#include "scene/noise.glsl"

// The share of sunlight that reaches a point.
float cloud_light(vec3 point) {
  const float EDGE = 0.22;
  float gap = value_noise(u_frame.cloud_place.xy + point.xz * u_frame.cloud_place.z);
  float edge = u_frame.cloud_cover * (1.0 + EDGE);
  return 1.0 - u_frame.cloud_darkness * (1.0 - smoothstep(edge - EDGE, edge, gap));
}
