// The clouds that are seen overhead: a texture on a shallow bowl, drifting with the wind.
#include "scene/frame.glsl"

uniform sampler2D u_clouds;
uniform vec2 u_cloud_drift;

// Texture coordinates, and how clearly clouds show there: they fade into the horizon.
vec3 cloud_place(vec3 direction) {
  float rise = max(direction.y, 0.0);
  return vec3(u_cloud_drift + direction.xz * (0.15 / (rise + 0.12)), smoothstep(0.02, 0.17, rise));
}

struct Cloud {
  highp float thickness;
  highp float opacity;
  highp vec2 slope;
};

Cloud cloud_at(vec3 place) {
  vec3 texel = textureLod(u_clouds, place.xy, 0.0).rgb - 0.5;
  float thickness = clamp(3.0 * (texel.r + 0.75 * u_frame.cloud_cover - 0.3), 0.0, 1.0);
  return Cloud(thickness, smoothstep(0.0, 0.55, thickness) * place.z, texel.gb);
}
