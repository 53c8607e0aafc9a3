// Where two renderings differ: blue by up to 2/255, which is rounding, and red by more. Elsewhere a grey ghost.
uniform sampler2D u_picture;
uniform sampler2D u_reference;

out vec4 o_color;

const float ROUNDING = 2.5 / 255.0;

void main() {
  vec4 reference = texelFetch(u_reference, ivec2(gl_FragCoord.xy), 0);
  vec4 gaps = abs(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0) - reference);
  float gap = max(max(gaps.r, gaps.g), max(gaps.b, gaps.a));

  vec3 color = vec3(0.05 + 0.22 * dot(reference.rgb, vec3(0.3, 0.6, 0.1)));
  if (gap > 0.0) color = vec3(0.15, 0.35, 0.8);
  if (gap > ROUNDING) color = mix(vec3(0.9, 0.15, 0.2), vec3(1.0, 0.8, 0.4), gap);
  o_color = vec4(color, 1.0);
}
