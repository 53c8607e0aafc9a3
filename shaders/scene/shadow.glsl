// Reads a scene::ShadowMap. Each function gives 1 in the sun and 0 in full shadow.
uniform sampler2DShadow u_shadow;
uniform mat4 u_shadow_from_world;  // to the sun's space: x and y in metres, and the stored depth
uniform vec4 u_cascades[3];        // the widest first: its middle, 1 over its radius, and a texel in metres
uniform vec4 u_shadow_sizes;       // of a texel and of a cascade, in texture coordinates
uniform float u_shadow_depth_per_m;

// 0 in the middle of a cascade and 1 on its rim.
float toward_rim(vec4 cascade, vec2 at) {
  vec2 away = abs(at - cascade.xy);
  return max(away.x, away.y) * cascade.z;
}

// Texture coordinates, depth, and in w a strength that fades toward the rim of what was drawn. The point is moved
// off its surface by a few texels, so that a surface does not shadow itself.
vec4 shadow_place(vec3 point, vec3 normal) {
  const float NORMAL_TEXELS = 1.7;
  const float DEPTH_TEXELS = 1.0;
  vec3 at = (u_shadow_from_world * vec4(point, 1.0)).xyz;
  vec4 cascade = u_cascades[0];
  vec2 middle = vec2(0.5);
  float strength = clamp(10.0 * (0.98 - toward_rim(cascade, at.xy)), 0.0, 1.0);
#ifndef ONE_CASCADE
  if (toward_rim(u_cascades[1], at.xy) < 0.97) {
    cascade = u_cascades[1];
    middle = vec2(1.5, 0.5);
  }
  if (toward_rim(u_cascades[2], at.xy) < 0.97) {
    cascade = u_cascades[2];
    middle = vec2(0.5, 1.5);
  }
#endif
  at += mat3(u_shadow_from_world) * normal * (NORMAL_TEXELS * cascade.w);
  vec2 uv = (middle + 0.5 * (at.xy - cascade.xy) * cascade.z) * u_shadow_sizes.zw;
  return vec4(uv, at.z - DEPTH_TEXELS * cascade.w * u_shadow_depth_per_m, strength);
}

float shadow_tap(vec4 place, vec2 texels) {
  return textureLod(u_shadow, vec3(place.xy + texels * u_shadow_sizes.xy, place.z), 0.0);
}

// For a surface. Four filtered comparisons make an edge three texels wide.
float sunlit_at(vec3 point, vec3 normal) {
  vec4 place = shadow_place(point, normal);
  float sum = shadow_tap(place, vec2(-0.6, -0.6)) + shadow_tap(place, vec2(0.6, -0.6)) +
              shadow_tap(place, vec2(-0.6, 0.6)) + shadow_tap(place, vec2(0.6, 0.6));
  return mix(1.0, 0.25 * sum, place.w);
}

// For a vertex of small triangles, across which the edge is softened anyway: one comparison.
float sunlit_at_vertex(vec3 point, vec3 normal) {
  vec4 place = shadow_place(point, normal);
  return mix(1.0, shadow_tap(place, vec2(0.0)), place.w);
}

// For what casts no shadow itself and is too thin to show an edge.
float sunlit_at(vec3 point) { return sunlit_at_vertex(point, vec3(0.0)); }
