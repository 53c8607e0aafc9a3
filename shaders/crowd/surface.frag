// A character's surface, the same in every mode: base colour under the scene's light.
#include "crowd/impostor.glsl"
#include "scene/frame.glsl"

in vec3 v_from_eye;
in vec4 v_color;
#ifndef FLAT
in vec3 v_normal;
#endif
#ifdef TEXTURED
in vec2 v_uv;
uniform sampler2D u_image;
#endif

uniform float u_alpha_cutoff;

out vec4 o_color;

vec3 surface_normal() {
#if defined(FLAT)
  // Each side is scaled first, or the product would vanish for a model in very small units.
  return normalize(cross(normalize(dFdx(v_from_eye)), normalize(dFdy(v_from_eye))));
#elif defined(TWO_SIDED)
  return normalize(gl_FrontFacing ? v_normal : -v_normal);
#else
  return normalize(v_normal);
#endif
}

void main() {
  vec3 normal = surface_normal();
  vec4 color = v_color;
#if defined(TEXTURED) && defined(IMPOSTOR)
  color *= texture(u_image, v_uv, 1.4);  // an impostor is typically shown at 12 pixels of its 32
#elif defined(TEXTURED)
  color *= texture(u_image, v_uv);
#endif
#ifdef MASKED
  if (color.a < u_alpha_cutoff) discard;
#endif
#ifdef INSPECT
  color = v_color;
#endif

#if defined(IMPOSTOR) && defined(UNLIT)
  o_color = vec4(sqrt(color.rgb), IMPOSTOR_UNLIT);
#elif defined(IMPOSTOR)
  o_color = vec4(sqrt(color.rgb), pack_impostor_normal(normal));
#else
  vec3 point = u_frame.eye + v_from_eye;
#ifndef UNLIT
  color.rgb *= light_on(normal, sunlight_at(point, normal));
#endif
  o_color = vec4(seen(color.rgb, point), 1.0);
#endif
}
