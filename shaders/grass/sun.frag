// The sun's disc and halo, dimmed by the clouds before them.
#include "grass/air.glsl"
#include "grass/cloud_layer.glsl"

in vec2 v_from_sun;
in vec3 v_direction;

out vec4 o_color;

void main() {
  float away = length(v_from_sun);
  float rim = max(1.0 - away, 0.0);
  float halo = rim * rim * (0.45 + 0.55 * rim * rim);
  float disc = 1.0 - smoothstep(0.075, 0.13, away);
  float clear = 1.0 - cloud_at(cloud_place(normalize(v_direction))).opacity;
  float alpha = min(halo * (0.6 + 0.5 * clear) + disc * clear, 1.0);
  o_color = vec4(expose(u_sun * (1.6 + 8.0 * disc * clear + 2.0 * halo)), 1.0) * alpha;
}
