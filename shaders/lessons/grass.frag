// The fragment shader
// There is no real lighting. Dark roots stand in for the shade of the other blades, and
// tips that a gust has bent over catch the sun.
in float v_along;
in float v_dryness;
in float v_gust;
in float v_far;

out vec4 o_color;

const vec3 SHADE = vec3(0.04, 0.12, 0.06);
const vec3 GREEN = vec3(0.3, 0.58, 0.14);
const vec3 STRAW = vec3(0.85, 0.78, 0.3);
const vec3 SUN = vec3(0.3, 0.24, 0.12);
const vec3 HAZE = vec3(0.68, 0.72, 0.38);

void main() {
  vec3 color = mix(SHADE, mix(GREEN, STRAW, v_dryness), v_along);
  color += SUN * v_gust * v_along * v_along;
  color = mix(color, HAZE, smoothstep(0.1, 0.9, v_far));
  o_color = vec4(color, 1.0);
}
