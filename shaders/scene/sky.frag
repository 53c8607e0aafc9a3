// Clouds over the clear sky: bright where they are thin or slope toward the sun.
#include "scene/cloud_layer.glsl"

in vec3 v_place;
in vec2 v_toward_sun;
in vec3 v_direction;
in vec3 v_clear;
in vec3 v_cloud_shade;
in vec3 v_cloud_lit;

out vec4 o_color;

// At most one star in each cell of a lattice round the eye.
float stars(vec3 direction) {
  const float CELLS = 70.0;
  vec3 at = direction * CELLS;
  uvec3 cell = uvec3(ivec3(floor(at)) + 1000);
  uint bits = (cell.x * 73856093u ^ cell.y * 19349663u ^ cell.z * 83492791u) * 2654435761u;
  float brightness = max(float(bits >> 24u) / 255.0 - 0.72, 0.0) * 5.0;
  return brightness * (1.0 - smoothstep(0.02, 0.13, length(fract(at) - 0.5))) * smoothstep(0.06, 0.3, direction.y);
}

void main() {
  vec3 clear = v_clear;
#ifdef NIGHT
  clear = max(clear, expose(vec3(stars(normalize(v_direction)))));
#endif
  Cloud cloud = cloud_at(v_place);
  float lit = clamp(1.0 - 0.75 * cloud.thickness - 1.1 * dot(cloud.slope, v_toward_sun), 0.0, 1.0);
  o_color = vec4(mix(clear, mix(v_cloud_shade, v_cloud_lit, lit), cloud.opacity), 1.0);
}
