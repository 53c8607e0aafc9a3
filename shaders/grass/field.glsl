// The land and the wind, for any point of the view's space. A `_place` holds a map's or a noise's coordinates
// at the origin, found in double precision, and their change over a metre.
#include "scene/noise.glsl"

uniform sampler2D u_heights;
uniform vec4 u_height_place;
uniform vec2 u_height_scale;  // of heights and of slopes
uniform bool u_heights_mirrored;
uniform sampler2D u_densities;
uniform vec4 u_density_place;


uniform vec3 u_patch_place;
uniform vec3 u_region_place;

uniform vec2 u_blade_size;  // width and height
uniform vec3 u_detail_eye;  // the eye that detail is chosen for
uniform float u_reach;      // how far from it there are blades

uniform float u_wind;
uniform vec2 u_wind_direction;
uniform vec4 u_gust_axes;
uniform vec2 u_gust_origin;

struct Ground {
  vec3 point;
  vec3 normal;
};

Ground ground_at(vec2 at) {
  vec2 uv = u_height_place.xy + at * u_height_place.zw;
  vec4 texel = textureLod(u_heights, uv, 0.0);
  vec2 slope = texel.zw * u_height_scale.y;
  if (u_heights_mirrored) slope *= 1.0 - 2.0 * mod(floor(uv), 2.0);
  return Ground(vec3(at.x, (texel.x + texel.y) * u_height_scale.x, at.y), normalize(vec3(-slope.x, 1.0, -slope.y)));
}

// The share of blades that grow.
float density_at(vec2 at) {
#ifdef DENSITY_MAP
  return textureLod(u_densities, u_density_place.xy + at * u_density_place.zw, 0.0).r;
#else
  return 1.0;
#endif
}

float noise_at(vec3 place, vec2 at) { return value_noise(place.xy + at * place.z); }

// From a lull at 0 to the heart of a gust at 1.
float gust_at(vec2 at) {
  float noise = value_noise(u_gust_origin + vec2(dot(at, u_gust_axes.xy), dot(at, u_gust_axes.zw)));
  return noise * noise;
}
