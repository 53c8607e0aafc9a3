// The vertex shader
// The blade is an arc of a circle. Its lean and the wind add up to one bend, so it keeps
// its length however hard the wind blows. A gust is a wave that crosses the field.
layout(location = 0) in vec2 a_strip;  // Across, along
layout(location = 1) in vec2 a_root;
layout(location = 2) in vec4 a_blade;  // Heading, height, lean, dryness

uniform mat4 u_view_projection;
uniform float u_field;
uniform float u_walked;
uniform float u_time;

out float v_along;
out float v_dryness;
out float v_gust;
out float v_far;

const float WIND = 0.7;
const float HALF_WIDTH = 0.014;

void main() {
  // Wrap the field so that it always lies in front of the camera.
  vec2 root = mod(a_root + vec2(0.0, u_walked), u_field) - u_field * vec2(0.5, 1.0);
  v_far = max(-root.y, 2.0 * abs(root.x)) / u_field;

  // Blades grow in at the far edge, so that none pops up.
  float height = a_blade.y * (1.0 - smoothstep(0.8, 1.0, v_far));

  // Add the lean and the wind, as directions on the ground.
  vec2 facing = vec2(cos(a_blade.x), sin(a_blade.x));
  v_gust = 0.5 + 0.5 * sin(0.9 * root.x + sin(0.6 * root.y) * 2.0 - 1.7 * u_time);
  float flutter = 0.1 * sin(6.0 * u_time + 9.0 * a_blade.x);
  vec2 bend = facing * a_blade.z + vec2(WIND * (0.3 + v_gust + flutter), 0.0);

  // Follow the arc from the root to this vertex.
  float curve = max(length(bend), 0.001);
  float angle = curve * a_strip.y;
  float radius = height / curve;
  vec2 ground = root + bend / curve * radius * (1.0 - cos(angle));
  ground += vec2(-facing.y, facing.x) * a_strip.x * HALF_WIDTH;

  v_along = a_strip.y;
  v_dryness = a_blade.w;
  gl_Position = u_view_projection * vec4(ground.x, radius * sin(angle), ground.y, 1.0);
}
