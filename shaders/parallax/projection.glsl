// Between device pixels, counted from the view's top left, and a layer's pixels, counted from the first that
// the view shows. It is all whole numbers, so no two tiles can disagree about who owns a pixel.
#include "parallax/fixed.glsl"

uniform ivec2 u_view_px;
uniform ivec2 u_phase;
uniform int u_step;

vec4 clip_position(vec2 device) {
  return vec4((device / vec2(u_view_px) * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

// The first device pixel that shows `layer_px` or what lies after it.
ivec2 device_edge(ivec2 layer_px) {
  const int past_any_view = 30000;
  ivec2 distance_left = max((clamp(layer_px, 0, past_any_view) << fraction_bits) - u_phase, 0);
  return min((distance_left + u_step - 1) / u_step, u_view_px);
}
