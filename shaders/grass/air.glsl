// The colour of the air, which glows toward the sun. The sky, the mountains and the haze share it.
#include "scene/light.glsl"
#include "scene/view.glsl"

const int OVERLAY_TILES = 1;
const int OVERLAY_LEVELS = 2;
const int OVERLAY_MASK = 3;
uniform int u_overlay;

// 1 when looking into the sun, falling to 0 with one's back to it.
float sunward(vec3 direction) {
  float away = 1.0 - dot(direction, u_toward_sun);
  return 1.0 / (1.0 + away * (9.0 + 6.0 * away));
}

vec3 air_color(float glow) { return u_horizon * (0.86 - 0.1 * glow) + u_sun * (0.36 * glow); }

// Bright colours roll off toward white instead of clipping.
vec3 expose(vec3 color) {
  const float KNEE = 0.6;
  vec3 over = max(color - KNEE, 0.0);
  return to_display(min(color, KNEE) + over / (1.0 + over * (1.0 / (1.05 - KNEE))));
}

// How much haze lies before something, and the glare that a low sun adds to it.
float haze_before(vec3 from_eye, float glow) {
  float haze = haze_over(from_eye);
  return mix(haze, sqrt(haze), 0.3 + 0.6 * glow);
}
