// The x-ray's boxes.
#include "parallax/projection.glsl"

layout(location = 0) in vec4 a_box;  // Left, top, right and bottom, in device pixels.
layout(location = 1) in vec4 a_fill;
layout(location = 2) in vec4 a_edge;

out vec2 v_device;
flat out vec4 v_box;
flat out vec4 v_fill;
flat out vec4 v_edge;

void main() {
  v_device = mix(a_box.xy, a_box.zw, vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1));
  v_box = a_box;
  v_fill = a_fill;
  v_edge = a_edge;
  gl_Position = clip_position(v_device);
}
