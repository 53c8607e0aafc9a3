// The fragment shader
// The stripes are a function of the position in the joint's space, so they move with the
// box and need no texture.
in vec3 v_local;
in vec3 v_world;
in float v_light;
flat in int v_paint;

out vec4 o_color;

const vec3 COAT = vec3(1.0, 0.55, 0.1);
const vec3 PAINTS[8] = vec3[](
    COAT, COAT, COAT,        // Fur, leg fur, orange
    vec3(1.0, 0.96, 0.88),   // White
    vec3(0.14, 0.08, 0.08),  // Black
    vec3(0.5, 0.68, 0.26),   // Turf
    vec3(0.26, 0.55, 0.24),  // Leaves
    vec3(0.45, 0.3, 0.2));   // Bark
const vec3 SKY_LIGHT = vec3(0.58, 0.64, 0.76);
const vec3 SUN_LIGHT = vec3(0.62, 0.52, 0.32);
const vec3 HAZE = vec3(0.82, 0.9, 0.86);

void main() {
  vec3 color = PAINTS[v_paint];
  if (v_paint <= 1) {
    vec3 texel = floor((v_paint == 0 ? v_local : v_local.yxz) * 28.0 + 0.37);
    float stripe = sin(1.05 * texel.x + 0.8 * sin(0.4 * (texel.y + texel.z) + texel.x));
    if (stripe > 0.72 - 0.04 * texel.y) color = PAINTS[4];
  }
  color *= SKY_LIGHT + SUN_LIGHT * v_light;
  color = mix(color, HAZE, smoothstep(2.0, 26.0, length(v_world.xz)));
  o_color = vec4(color, 1.0);
}
