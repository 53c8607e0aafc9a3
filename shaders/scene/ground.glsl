// A scene::Ground, for any point of the view's space. A `_place` holds a map's coordinates at the origin, found in
// double precision, and their change over a metre.
uniform sampler2D u_heights;
uniform vec4 u_height_place;
uniform vec3 u_height_scale;  // of heights and of slopes, and the base
uniform bool u_heights_mirrored;
uniform vec4 u_extent;  // the least x and z, then the greatest

uniform sampler2D u_densities;
uniform vec4 u_density_place;
uniform vec2 u_slope_limit;  // the normal's y at which nothing grows, and at which everything does

struct Ground {
  highp vec3 point;
  highp vec3 normal;
};

// Blended here, since a GPU may filter half floats at half precision, and its weights have only 8 bits.
vec4 heights_at(vec2 uv) {
  vec2 size = vec2(textureSize(u_heights, 0));
  vec2 place = uv * size - 0.5;
  vec2 first = floor(place);
  vec2 share = place - first;
  vec4 centres = (first.xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
  return mix(mix(textureLod(u_heights, centres.xy, 0.0), textureLod(u_heights, centres.zy, 0.0), share.x),
             mix(textureLod(u_heights, centres.xw, 0.0), textureLod(u_heights, centres.zw, 0.0), share.x), share.y);
}

Ground ground_at(vec2 at) {
  vec2 uv = u_height_place.xy + at * u_height_place.zw;
  vec4 texel = heights_at(uv);
  vec2 slope = texel.zw * u_height_scale.y;
  if (u_heights_mirrored) slope *= 1.0 - 2.0 * mod(floor(uv), 2.0);
  float height = (texel.x + texel.y) * u_height_scale.x + u_height_scale.z;
  return Ground(vec3(at.x, height, at.y), normalize(vec3(-slope.x, 1.0, -slope.y)));
}

// The share of plants that grow. Without SPARSE, all do.
float density_on(Ground ground) {
#ifdef SPARSE
  vec2 at = ground.point.xz;
  float mask = textureLod(u_densities, u_density_place.xy + at * u_density_place.zw, 0.0).r;
  return at == clamp(at, u_extent.xy, u_extent.zw) ? mask * smoothstep(u_slope_limit.x, u_slope_limit.y, ground.normal.y) : 0.0;
#else
  return 1.0;
#endif
}
