// The colour of the air, which glows toward the sun. The sky, the mountains and the haze share it.
#include "scene/light.glsl"
#include "scene/view.glsl"

const int OVERLAY_TILES = 1;

const int OVERLAY_MASK = 3;
uniform int u_overlay;

// 1 when looking into the sun, falling to 0 with one's back to it.
float sunward(vec3 direction) {
  float away = 1.0 - dot(direction, u_toward_sun);
  return 1.0 / (1.0 + away * (11.0 + 10.0 * away));
}

vec3 air_color(float glow) { return u_horizon * (0.9 - 0.35 * glow) + u_sun * (0.4 * glow); }

// `rise` is the sine of the angle above the horizon.
vec3 clear_sky(float rise, float glow) {
  return mix(u_zenith, air_color(glow), exp(-max(rise, 0.0) * 9.5 / (1.0 + 5.0 * glow)));
}

// Bright colours roll off toward white instead of clipping.
vec3 expose(vec3 color) {
#ifdef OVERLAY
  if (u_overlay == OVERLAY_MASK) return vec3(0.0);
#endif
  const float KNEE = 0.6;
  vec3 over = max(color - KNEE, 0.0);
  return to_display(min(color, KNEE) + over / (1.0 + over * (1.0 / (1.05 - KNEE))));
}

// How much haze lies before something, and the glare that a low sun adds to it.
float haze_before(vec3 from_eye, float glow) {
  float haze = haze_over(from_eye);
  return mix(haze, sqrt(haze), 0.15 + 0.55 * glow);
}
