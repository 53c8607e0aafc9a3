// Sprites are placed on the CPU, in double precision, and arrive in device pixels.
#include "parallax/layer.glsl"

layout(location = 0) in vec2 a_device;
layout(location = 1) in vec2 a_texel;  // In the picture.
layout(location = 2) in uvec4 a_source;
layout(location = 3) in vec3 a_page_opacity_level;

out vec2 v_texel;
flat out ivec4 v_source;
flat out vec3 v_page_opacity_level;

void main() {
  v_texel = a_texel;
  v_source = ivec4(a_source);
  v_page_opacity_level = a_page_opacity_level;
  place_vertex(a_device);
}
