// How grass takes the light. Near blades add their own shape to this; far blades and the ground beyond them
// use it alone, which is why they meet without an edge.
#include "grass/air.glsl"
#include "grass/field.glsl"
#include "scene/clouds.glsl"
#include "scene/shadow.glsl"

uniform vec3 u_lush;
uniform vec3 u_dry;
uniform bool u_shadowed;

// From lush at 0 to dry at 1.
float dryness_of(float patches, float region) { return 0.55 * patches + 0.75 * region - 0.2; }

vec3 grass_color(float dryness) { return mix(u_lush, u_dry, clamp(dryness, 0.0, 1.15)); }

float sunlight_at(vec3 point) {
  float sunlit = cloud_light(point);
  if (u_shadowed) sunlit *= sunlit_at(point);
  return sunlit;
}

// Blades stand up into a low sun, so a slope of grass is brighter than a slope of soil would be.
float sun_on_slope(vec3 normal) { return clamp(0.42 + 2.0 * (dot(normal, u_toward_sun) - 0.75 * u_toward_sun.y), 0.05, 1.0); }

struct Leaf {
  vec3 color;
  float sky;    // the share of the sky that it sees
  float front;  // sunlight on the side that is seen...
  float back;   // ...and on the other, which shines through
  float sheen;
};

// The mean of many blades. Those that a gust lays over show their glossy backs.
Leaf canopy(vec3 color, float gust, float glow) {
  return Leaf(color, 0.85, 0.75 - 0.45 * glow, 0.2 + 0.5 * glow, (0.02 + 0.1 * glow) * (0.25 + 3.0 * u_wind * gust));
}

vec3 lit(Leaf leaf, float sunlit, float glow) {
  const vec3 SHINING_THROUGH = vec3(1.3, 1.3, 0.55);
  vec3 sun = u_sun * sunlit;
  vec3 light = u_from_above * leaf.sky + sun * (leaf.front + SHINING_THROUGH * leaf.back * (0.6 + 0.9 * glow));
  return leaf.color * light + (0.7 * sun + 0.6 * u_from_above) * leaf.sheen;
}
