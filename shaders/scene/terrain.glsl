// The ground's colour: in deep shade under the blades, and beyond them painted as the top of the grass.
#include "scene/turf.glsl"

uniform float u_cover;  // from 0 without blades to 1 under many
uniform float u_range;
uniform vec4 u_lod;  // the point that patches grow away from, and the distance in sizes within which one is split

// What changes slowly enough to be found for each vertex.
struct GroundLight {
  highp vec4 shade;  // the light under a cloud, and the region's dryness
  highp vec4 sun;    // what the sun adds, and how much of the ground is seen for the blades
  highp vec4 sheen;  // in the sun, for a gust of 1, and the haze
  highp vec3 air;
};

GroundLight light_ground(Ground ground) {
  vec3 from_eye = sight_to(ground.point);
  float glow = sunward(normalize(from_eye));
  float haze = mix(haze_before(from_eye, glow), 1.0, smoothstep(0.8 * u_range, u_range, distance(ground.point.xz, u_lod.xz)));
  float open = 1.0 - u_cover * gloom_at(distance(ground.point, u_blades_centre));

  Leaf leaf = canopy(vec3(1.0), 1.0, glow);
  float sunlit = sun_on_slope(ground.normal);
  return GroundLight(vec4(u_frame.from_above * leaf.sky, noise_at(u_region_place, ground.point.xz)),
                     vec4(sun_through(leaf, glow) * sunlit, open),
                     vec4(gloss(sunlit) * leaf.sheen, haze), air_color(glow));
}

// `patches` and `gust` are noises from 0 to 1, and `grain` one about 0.
vec3 ground_color(GroundLight light, Ground ground, float patches, float gust, float grain) {
  const vec3 SOIL = vec3(0.2, 0.15, 0.085);
  const float UNDER_BLADES = 0.16;
  float density = density_on(ground);
  float grown = smoothstep(0.15, 0.95, density + grain * (1.0 - density));
  float open = mix(1.0, light.sun.w, density * density);
#ifdef UNDER_GRASS
  float sunlit = sunlight_at(ground.point);  // blades hide a shadow's edge, so it needs no softening
#else
  float sunlit = sunlight_at(ground.point, ground.normal);
#endif

  vec3 color = mix(SOIL, blade_color(dryness_of(patches, light.shade.w), ground.point.xz), grown);
  color *= light.shade.rgb + light.sun.rgb * sunlit;
  color += light.sheen.rgb * (gust_sheen(gust) / gust_sheen(1.0) * (0.2 + 0.8 * sunlit) * grown * open);
  color *= mix(UNDER_BLADES, 1.0 + grain * open, open);
  return expose(mix(color, light.air, light.sheen.w));
}
