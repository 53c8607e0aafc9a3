// Clouds over the clear sky: bright where they are thin or slope toward the sun.
#include "grass/cloud_layer.glsl"

in vec3 v_place;
in vec2 v_toward_sun;
in vec3 v_clear;
in vec3 v_cloud_shade;
in vec3 v_cloud_lit;

out vec4 o_color;

void main() {
  Cloud cloud = cloud_at(v_place);
  float lit = clamp(1.0 - 0.75 * cloud.thickness - 1.1 * dot(cloud.slope, v_toward_sun), 0.0, 1.0);
  o_color = vec4(mix(v_clear, mix(v_cloud_shade, v_cloud_lit, lit), cloud.opacity), 1.0);
}
