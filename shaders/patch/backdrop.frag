// What lies behind the picture: a glow that fades outwards, with stars or a checker pattern on it.
uniform vec3 u_inner;
uniform vec3 u_outer;
uniform vec3 u_glow;  // centre and radius, in screen pixels
uniform float u_stars;
uniform float u_checker;
uniform float u_pixel_ratio;

out vec4 o_color;

vec3 hash(vec2 point) {
  uvec2 whole = uvec2(point);
  uint bits = whole.x * 0x9E3779B1u ^ whole.y * 0x85EBCA77u;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  bits = (bits ^ bits >> 13) * 0x297A2D39u;
  return vec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u) / 1023.0;
}

// One star somewhere in each square; most are too faint to see.
float starlight(vec2 point) {
  const float SQUARE = 44.0;
  vec2 square = floor(point / SQUARE);
  vec3 star = hash(square + 7.0);
  float brightness = star.z * star.z * star.z * star.z;
  float away = distance(point, (square + 0.1 + 0.8 * star.xy) * SQUARE);
  return brightness * (1.0 - smoothstep(0.2, 1.1 + brightness, away));
}

void main() {
  const float CHECKER_SIZE = 12.0;
  vec2 point = gl_FragCoord.xy / u_pixel_ratio;
  float outwards = smoothstep(0.0, u_glow.z, distance(gl_FragCoord.xy, u_glow.xy));
  vec2 square = floor(point / CHECKER_SIZE);
  float dither = (hash(gl_FragCoord.xy).x - 0.5) / 255.0;

  vec3 color = mix(u_inner, u_outer, outwards) + dither;
  color += u_stars * starlight(point) * outwards * vec3(1.0, 0.93, 0.85);
  color += u_checker * mod(square.x + square.y, 2.0);
  o_color = vec4(color, 1.0);
}
