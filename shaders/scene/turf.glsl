// How grass takes the light. Near blades add their own shape to this; far blades and the ground beyond them
// use it alone, which is why they meet without an edge.
#include "scene/frame.glsl"
#include "scene/ground.glsl"

uniform vec3 u_lush;
uniform vec3 u_dry;
uniform sampler2D u_ground_colors;
uniform float u_ground_share;
uniform vec3 u_patch_place;  // a noise's coordinates at the origin, and their change over a metre
uniform vec3 u_region_place;
uniform vec3 u_blades_centre;
uniform float u_reach;  // how far from there blades stand

float noise_at(vec3 place, vec2 at) { return value_noise(place.xy + at * place.z); }

// From lush at 0 to dry at 1.
float dryness_of(float patches, float region) { return 0.55 * patches + 0.75 * region - 0.2; }

vec3 grass_color(float dryness) { return mix(u_lush, u_dry, clamp(dryness, 0.0, 1.15)); }

// With GROUND_COLOR, blades take a share of the colour under their roots, and keep their own lights and darks.
vec3 blade_color(float dryness, vec2 at) {
#ifdef GROUND_COLOR
  vec3 under = textureLod(u_ground_colors, u_height_place.xy + at * u_height_place.zw, 0.0).rgb;
  return mix(grass_color(dryness), under * (0.8 + 0.6 * clamp(dryness, 0.0, 1.15)), u_ground_share);
#else
  return grass_color(dryness);
#endif
}

// Blades stand up into a low sun, so a slope of grass is brighter than a slope of soil would be.
float sun_on_slope(vec3 normal) {
  return clamp(0.48 + 1.5 * (dot(normal, u_frame.toward_sun) - 0.75 * u_frame.toward_sun.y), 0.14, 1.0);
}

// How dark it is between the blades: 1 nearby, and 0 where the ground takes over from them.
float gloom_at(float distance) { return 1.0 - smoothstep(0.12 * u_reach, 0.95 * u_reach, distance); }

struct Leaf {
  highp vec3 color;
  highp float sky;    // the share of the sky that it sees
  highp float front;  // sunlight on the side that is seen...
  highp float back;   // ...and on the other, which shines through
  highp float sheen;
};

// Blades that a gust lays over show their glossy backs.
float gust_sheen(float gust) { return 0.2 + 3.4 * u_frame.wind * gust; }

// The mean of many blades.
Leaf canopy(vec3 color, float gust, float glow) {
  return Leaf(color, 0.85, 0.75 - 0.45 * glow, 0.2 + 0.45 * glow, (0.03 + 0.09 * glow) * gust_sheen(gust));
}

vec3 sun_through(Leaf leaf, float glow) {
  const vec3 SHINING_THROUGH = vec3(1.2, 1.35, 0.6);
  return u_frame.sun * (leaf.front + SHINING_THROUGH * leaf.back * (0.7 + 0.8 * glow));
}

vec3 gloss(float sunlit) { return 0.6 * u_frame.sun * sunlit + 0.7 * u_frame.from_above; }

vec3 lit(Leaf leaf, float sunlit, float glow) {
  return leaf.color * (u_frame.from_above * leaf.sky + sun_through(leaf, glow) * sunlit) + gloss(sunlit) * leaf.sheen;
}
