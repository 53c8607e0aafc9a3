// The ground: in deep shade under the blades, and beyond them painted as the top of the grass.
#include "grass/canopy.glsl"

in vec3 v_position;
in vec4 v_light;

uniform bool u_mown;

out vec4 o_color;

const vec3 SOIL = vec3(0.2, 0.135, 0.07);

void main() {
  vec2 at = v_position.xz;
  float distance = length(v_position - u_detail_eye);
  float glow = v_light.y;

  // Each noise fades to its mean before its cells are smaller than a pixel.
  vec2 footprint = fwidth(at);
  vec2 sharpness = clamp(1.3 - (footprint.x + footprint.y) * vec2(0.5, 0.12), 0.0, 1.0);
  float grain = (value_noise(2.0 * (u_grain_place.xy + at)) - 0.5) * sharpness.x;
  float patches = mix(0.5, noise_at(u_patch_place, at), sharpness.y);
  float gust = mix(0.3, gust_at(at), sharpness.y);

  float density = density_at(at);
  vec3 color = mix(SOIL, grass_color(dryness_of(patches, v_light.w)), smoothstep(0.0, 0.5, density));
  Leaf leaf = canopy(color, gust * density, glow * density);
  float covered = u_mown ? 0.0 : density * (1.0 - smoothstep(0.3 * u_reach, 0.95 * u_reach, distance));
  vec3 shaded = lit(leaf, sunlight_at(v_position) * v_light.x, glow * density) * (1.0 + 0.35 * grain) * (1.0 - 0.88 * covered);
  o_color = vec4(u_overlay == OVERLAY_MASK ? vec3(0.0) : expose(mix(shaded, air_color(glow), v_light.z)), 1.0);
}
