// The disc and halo of the sun, or with NIGHT of the moon, dimmed by the clouds before them.
#include "scene/frame.glsl"
#include "scene/cloud_layer.glsl"

in vec2 v_from_sun;
in vec3 v_direction;

out vec4 o_color;

#ifdef NIGHT
// `crater` is a middle and a radius on the moon's face, whose own radius is 1.
float inside(vec3 crater, vec2 on_moon) {
  return 1.0 - smoothstep(crater.z - 0.05, crater.z, distance(on_moon, crater.xy));
}

void main() {
  const float RADIUS = 0.21;
  const vec3 MOONLIGHT = vec3(1.5, 1.15, 0.66);
  vec2 on_moon = v_from_sun / RADIUS;
  float away = length(on_moon);
  float disc = clamp((1.0 - away) / fwidth(away), 0.0, 1.0);
  float craters = inside(vec3(-0.35, 0.3, 0.27), on_moon) + inside(vec3(0.4, -0.3, 0.2), on_moon) +
                  inside(vec3(0.3, 0.5, 0.13), on_moon) + inside(vec3(-0.2, -0.55, 0.14), on_moon);
  float rim = max(1.0 - away * RADIUS, 0.0);
  float clear = 1.0 - 0.7 * cloud_at(cloud_place(normalize(v_direction))).opacity;
  vec3 light = MOONLIGHT * (1.0 - disc * (0.27 * craters + 0.2 * away * away));
  o_color = vec4(expose(light), 1.0) * mix(rim * rim / (0.75 + 0.5 * away * away), clear, disc);
}
#else
void main() {
  float away = length(v_from_sun);
  float rim = max(1.0 - away, 0.0);
  float halo = rim * rim * (0.45 + 0.55 * rim * rim);
  float disc = 1.0 - smoothstep(0.075, 0.13, away);
  float clear = 1.0 - cloud_at(cloud_place(normalize(v_direction))).opacity;
  float alpha = min(halo * (0.6 + 0.5 * clear) + disc * clear, 1.0);
  o_color = vec4(expose(u_frame.sun * (1.6 + 8.0 * disc * clear + 2.0 * halo)), 1.0) * alpha;
}
#endif
