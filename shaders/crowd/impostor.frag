// One texel of an impostor, lit like the mesh it stands for. Taking the nearest texel, with no mipmaps, covers
// on average the same pixels as the mesh would.
#include "crowd/impostor.glsl"
#include "scene/frame.glsl"

flat in vec3 v_impostor;
flat in vec4 v_mapping;
flat in vec3 v_tint;
flat in vec3 v_sun;
flat in vec3 v_sky;
flat in vec4 v_haze;

uniform sampler2DArray u_atlas;
uniform vec4 u_paint;  // shown instead of the colour, by its alpha

out vec4 o_color;

void main() {
  const float REACH = 0.5 * float(IMPOSTOR_SIDE);
  vec2 pixels = gl_FragCoord.xy - v_mapping.xy;
  vec2 texels = vec2(dot(pixels, v_mapping.zw), dot(pixels, vec2(-v_mapping.w, v_mapping.z)));
  vec4 texel = texelFetch(u_atlas, ivec3(v_impostor.xy + clamp(texels, -REACH, REACH - 0.5), v_impostor.z), 0);
  if (texel.a == 0.0 || dot(texels, texels) > REACH * REACH) discard;

  vec3 color = mix(texel.rgb * texel.rgb * v_tint, u_paint.rgb, u_paint.a);
  if (texel.a < IMPOSTOR_UNLIT) {
    vec3 normal = unpack_impostor_normal(texel.a);
    color *= light_from(dot(normal, v_sky), dot(normal, v_sun));
  }
#ifndef CLEAR_AIR
  color = mix(color, v_haze.rgb, v_haze.a);
#endif
  o_color = vec4(expose(color), 1.0);
}
