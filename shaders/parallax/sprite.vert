// Sprites are placed on the CPU, in double precision, and arrive in device pixels.
#include "parallax/layer.glsl"

layout(location = 0) in vec2 a_device;
layout(location = 1) in vec2 a_texel;  // In the picture.
layout(location = 2) in uvec4 a_source;
layout(location = 3) in vec2 a_page_level;
layout(location = 4) in vec4 a_color;  // Premultiplied.

out vec2 v_texel;
flat out ivec4 v_source;
flat out vec2 v_page_level;
flat out vec4 v_color;
#ifdef ACTORS
uniform vec2 u_actor_texel;
flat out vec2 v_actor_texel;
#endif

void main() {
  v_texel = a_texel;
  v_source = ivec4(a_source);
  v_page_level = a_page_level;
  v_color = a_color;
#ifdef ACTORS
  v_actor_texel = u_actor_texel;
#endif
  place_vertex(a_device);
}
