// Fur under the scene's sun, sky and clouds; or, for onion skin, a veil. The result is premultiplied.
#include "scene/frame.glsl"

in vec3 v_position;
in vec3 v_normal;
centroid in vec2 v_uv;
in float v_highlight;
in vec2 v_surface;

uniform sampler2D u_atlas;
uniform int u_blending;  // 1 in the second draw, which is of the texels that let light through
uniform vec4 u_ghost;

out vec4 o_color;

const float WRAP = 0.3;  // how far round the light creeps, as it does through fur
const int CUTOUT = 1, TRANSLUCENT = 2, EMISSIVE = 3, ADDITIVE = 4;
const vec3 BOUNCE = vec3(0.24, 0.12, 0.12);
const vec3 HIGHLIGHT = vec3(1.0, 0.95, 0.75);

void main() {
  vec4 coat = texture(u_atlas, v_uv, -0.5);
  vec3 normal = normalize(v_normal);
  int shading = int(v_surface.x + 0.5);
  float glow = 0.0;
  if (!gl_FrontFacing && v_surface.y > 0.5) discard;  // With a two-sided mesh in the draw, culling is off.
  if (shading >= CUTOUT) {
    coat = texelFetch(u_atlas, ivec2(v_uv * vec2(textureSize(u_atlas, 0))), 0);
    if (coat.a < (shading == CUTOUT ? 0.05 : 0.01)) discard;
    if (shading == EMISSIVE) glow = 1.0 - coat.a;
    if (shading == CUTOUT || shading == EMISSIVE || u_ghost.a > 0.0) coat.a = 1.0;
#ifdef DEPTH_ONLY
    if (shading == ADDITIVE) discard;
#else
    if (u_ghost.a == 0.0 && (shading == ADDITIVE || coat.a < 1.0) != (u_blending == 1)) discard;
#endif
    normal = faceforward(normal, sight_to(v_position), normal);
  }
  float rim = 1.0 - abs(dot(normal, normalize(sight_to(v_position))));
  rim *= rim;

  float wrapped = (dot(normal, u_frame.toward_sun) + WRAP) / (1.0 + WRAP);
  vec3 light = light_from(normal.y, 0.7 * wrapped * sunlight_at(v_position, normal)) + BOUNCE;
  vec3 color = coat.rgb * mix(light * (1.0 + 0.35 * rim), vec3(1.0), glow);
  color = mix(color, HIGHLIGHT, v_highlight * (0.25 + 0.7 * rim)) + v_highlight * 0.25 * coat.rgb;

  float veil = u_ghost.a * (0.55 + 1.2 * rim);
  vec3 ghost = u_frame.linear_output > 0.0 ? u_ghost.rgb * u_ghost.rgb : u_ghost.rgb;
  o_color = (u_ghost.a > 0.0 ? vec4(ghost, 1.0) * veil : vec4(seen(color, v_position), 1.0)) * coat.a;
  if (shading == ADDITIVE && u_blending == 1) o_color.a = 0.0;
#ifdef DEPTH_ONLY
  if (coat.a < 0.5) discard;
  o_color = vec4(1.0);
#endif
}
