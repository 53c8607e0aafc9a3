uniform bool u_diamonds;  // Each box stands for the diamond inside it.

in vec2 v_device;
flat in vec4 v_box;
flat in vec4 v_fill;
flat in vec4 v_edge;

out vec4 o_colour;

void main() {
  vec2 half_size = (v_box.zw - v_box.xy) * 0.5;
  vec2 from_sides = min(v_device - v_box.xy, v_box.zw - v_device);
  float inset = u_diamonds ? (dot(from_sides, half_size.yx) - half_size.x * half_size.y) / length(half_size)
                           : min(from_sides.x, from_sides.y);
  if (inset < 0.0) discard;
  vec4 colour = inset < 1.0 ? v_edge : v_fill;
  o_colour = vec4(colour.rgb * colour.a, colour.a);
}
