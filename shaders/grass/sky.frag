// The sun, and a layer of cloud that is lit from its side.
#include "grass/air.glsl"

in vec3 v_direction;
in vec4 v_clear;

uniform sampler2D u_clouds;
uniform vec2 u_cloud_drift;
uniform float u_cloud_cover;

out vec4 o_color;

void main() {
  vec3 direction = normalize(v_direction);
  vec3 from_sun = direction - u_toward_sun;
  float away = dot(from_sun, from_sun);
  float halo = 0.0016 / (0.0016 + away);
  vec3 color = v_clear.rgb + u_sun * (0.5 * halo + 6.0 * smoothstep(0.8, 0.88, halo));

  float rise = max(direction.y, 0.0);
  vec3 cloud = textureLod(u_clouds, u_cloud_drift + direction.xz * (0.13 / (rise + 0.13)), 0.0).rgb - 0.5;
  float thickness = clamp(3.2 * (cloud.r + 0.75 * u_cloud_cover - 0.36), 0.0, 1.0);
  float lit_side = clamp(0.62 - 0.7 * thickness - 1.3 * dot(cloud.gb, normalize(0.25 * direction.xz - from_sun.xz)), 0.0, 1.0);
  vec3 shade = 0.55 * u_from_above + 0.3 * v_clear.rgb + 0.04 * u_sun;
  vec3 cloud_color = shade + u_sun * (lit_side * (0.3 + 0.55 * v_clear.a) + 0.6 * halo);
  color = mix(color, cloud_color, smoothstep(0.0, 0.5, thickness) * smoothstep(0.02, 0.16, rise));
  o_color = vec4(u_overlay == OVERLAY_MASK ? vec3(0.0) : expose(color), 1.0);
}
