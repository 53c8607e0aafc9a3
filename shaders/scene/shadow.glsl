// Reads a scene::GroundShadow.
uniform sampler2D u_shadow;
uniform mat4 u_shadow_from_world;

// 1 in the sun and 0 in full shadow. Shadows fade out toward the edge of what was drawn.
float sunlit_at(vec3 point) {
  vec4 clip = u_shadow_from_world * vec4(point, 1.0);
  vec2 at = clip.xy / clip.w;
  float inside = clamp(8.0 * (1.0 - max(abs(at.x), abs(at.y))), 0.0, 1.0);
  return 1.0 - inside * textureLod(u_shadow, at * 0.5 + 0.5, 0.0).r;
}
