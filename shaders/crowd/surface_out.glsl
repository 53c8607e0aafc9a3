// What each of the three vertex shaders hands to surface.frag.
#include "scene/frame.glsl"

uniform vec4 u_color;  // the material's

invariant gl_Position;

out vec3 v_from_eye;  // which keeps more digits than the position would
out vec4 v_color;
#ifndef FLAT
out vec3 v_normal;
#endif
#ifdef TEXTURED
out vec2 v_uv;
#endif

// The position and the normal are in world space; the normal may be of any length.
void emit(vec3 position, vec3 normal, vec2 uv, vec4 color) {
  v_from_eye = position - u_frame.eye;
  v_color = color * u_color;
#ifndef FLAT
  v_normal = normal * inversesqrt(max(dot(normal, normal), 1e-30));
#endif
#ifdef TEXTURED
  v_uv = uv;
#endif
  gl_Position = to_clip(position);
}
