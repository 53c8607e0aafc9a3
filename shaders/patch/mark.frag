// A light wash with a line along its edge.
in vec2 v_corner;

uniform float u_line_width;  // in screen pixels

out vec4 o_color;

const vec4 AMBER = vec4(1.0, 0.72, 0.32, 1.0);

void main() {
  vec2 to_edge = min(v_corner, 1.0 - v_corner) / fwidth(v_corner);
  float line = clamp(u_line_width + 0.5 - min(to_edge.x, to_edge.y), 0.0, 1.0);
  o_color = AMBER * mix(0.12, 0.9, line);
}
