// The sky: a gradient with ranges of far hills, and by night stars and a moon.
#include "scene/light.glsl"

in vec3 v_ray;

uniform float u_night;
uniform vec3 u_toward_moon;

out vec4 o_color;

const float MOON_RADIUS = 0.085;
const vec3 MOONLIGHT = vec3(1.0, 0.88, 0.62);
const float STAR_CELLS = 70.0;

// `crater` is a middle and a radius on the moon's face, whose own radius is 1.
float inside(vec3 crater, vec2 on_moon) {
  return 1.0 - smoothstep(crater.z - 0.05, crater.z, distance(on_moon, crater.xy));
}

// At most one star in each cell of a lattice round the eye.
float stars(vec3 direction) {
  vec3 at = direction * STAR_CELLS;
  uvec3 cell = uvec3(ivec3(floor(at)) + 1000);
  uint bits = (cell.x * 73856093u ^ cell.y * 19349663u ^ cell.z * 83492791u) * 2654435761u;
  float brightness = max(float(bits >> 24u) / 255.0 - 0.72, 0.0) * 5.0;
  return brightness * (1.0 - smoothstep(0.02, 0.13, length(fract(at) - 0.5)));
}

vec3 night_sky(vec3 color, vec3 direction, float pixel) {
  vec3 from_moon = direction - u_toward_moon;
  float away = length(from_moon);
  color += stars(direction) * smoothstep(0.06, 0.3, direction.y) * smoothstep(0.1, 0.3, away);
  color += MOONLIGHT * 0.0035 / (0.006 + away * away);
  vec2 on_moon = vec2(dot(from_moon.xz, normalize(vec2(-u_toward_moon.z, u_toward_moon.x))), from_moon.y) / MOON_RADIUS;
  float craters = inside(vec3(-0.35, 0.3, 0.27), on_moon) + inside(vec3(0.4, -0.3, 0.2), on_moon) +
                  inside(vec3(0.3, 0.5, 0.13), on_moon) + inside(vec3(-0.2, -0.55, 0.14), on_moon);
  return mix(color, MOONLIGHT * (1.1 - 0.17 * craters - 0.15 * dot(on_moon, on_moon)), clamp((MOON_RADIUS - away) / pixel, 0.0, 1.0));
}

// A range is darkest at its crest, and sinks into the haze at its foot.
vec3 behind_hills(vec3 color, vec3 direction, float crest, float darkness, float pixel) {
  vec3 hill = mix(u_horizon, mix(u_horizon, u_zenith, 0.75) * 0.7, darkness * clamp(direction.y / crest, 0.0, 1.0));
  return mix(color, hill, clamp((crest - direction.y) / pixel, 0.0, 1.0));
}

void main() {
  vec3 direction = normalize(v_ray);
  float pixel = length(dFdy(direction));
  float low = 1.0 - clamp(direction.y, 0.0, 1.0);
  low *= low;
  low *= low;
  vec3 color = mix(u_zenith, u_horizon, low * low);
  if (u_night > 0.0) color = mix(color, night_sky(color, direction, pixel), u_night);

  vec2 round_about = normalize(direction.xz);
  vec2 waves = sin(vec2(dot(round_about, vec2(9.0, 5.0)), dot(round_about, vec2(-13.0, 21.0))));
  vec2 ripples = sin(vec2(dot(round_about, vec2(31.0, -17.0)), dot(round_about, vec2(6.0, -11.0))));
  color = behind_hills(color, direction, 0.058 + 0.018 * waves.x + 0.008 * waves.y + 0.004 * ripples.x, 0.45, pixel);
  color = behind_hills(color, direction, 0.028 + 0.012 * ripples.y + 0.004 * waves.y, 0.7, pixel);
  o_color = vec4(to_display(color), 1.0);
}
