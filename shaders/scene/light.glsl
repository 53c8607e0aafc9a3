// Sun, ambient light and haze. Colours are linear until to_display.
#include "scene/block.glsl"

// What falls on a matte surface, by the cosines of its angles to straight up and to the sun.
vec3 light_from(float upward, float sunward) {
  return mix(u_frame.from_below, u_frame.from_above, 0.5 + 0.5 * upward) + u_frame.sun * max(sunward, 0.0);
}

// The same by its normal; `sunlit` is 0 in shadow.
vec3 light_on(vec3 normal, float sunlit) { return light_from(normal.y, sunlit * dot(normal, u_frame.toward_sun)); }

// The share of a colour that is lost over the way `from_eye`: little nearby, half at the haze distance.
float haze_over(vec3 from_eye) {
  vec3 depth = from_eye * u_frame.haze_density;
  return 1.0 - 1.0 / (1.0 + dot(depth, depth));
}

// The sRGB curve to within 3/255, without its power and branch.
vec3 to_display(vec3 color) {
  vec3 root = sqrt(max(color, 0.0));
  return min(12.92 * color, root * (1.182 - 0.171 * root) - 0.011);
}
