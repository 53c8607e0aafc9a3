// A sky with a sun, clouds and two ranges of hills, for the lessons that stand on the ground.
#include "scene/noise.glsl"

float rough_noise(vec2 at) {
  return 0.57 * value_noise(at) + 0.29 * value_noise(2.1 * at) + 0.14 * value_noise(4.3 * at);
}

// `at` is in heights of the picture, from the middle of the horizon.
vec3 sky_and_hills(vec2 at, float time, vec3 horizon, vec3 zenith, vec2 sun) {
  vec3 color = mix(horizon, zenith, smoothstep(0.0, 0.45, at.y));
  float cloud = rough_noise(vec2(at.x * 0.9 - 0.01 * time, 0.8) / (max(at.y, 0.0) + 0.12) + 40.0);
  color = mix(color, vec3(1.0, 0.96, 0.9), 0.8 * smoothstep(0.55, 0.8, cloud) * smoothstep(0.05, 0.25, at.y));
  float from_sun = distance(at, sun);
  color += vec3(0.5, 0.4, 0.2) * exp(-7.0 * from_sun) + 1.0 - smoothstep(0.03, 0.036, from_sun);
  for (float range = 1.0; range <= 2.0; range += 1.0) {
    float crest = 0.17 / range * rough_noise(vec2(2.2 * at.x + 17.0 * range, 3.0));
    vec3 hill = mix(horizon, vec3(0.3, 0.45, 0.5), 0.2 * range + 1.5 * at.y);
    color = mix(hill, color, smoothstep(-0.002, 0.002, at.y - crest));
  }
  return color;
}
