// Dear ImGui's vertices, from points with the origin at the top left to clip space.
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;

uniform vec2 u_size;

out vec2 v_uv;
out vec4 v_color;

void main() {
  v_uv = a_uv;
  v_color = a_color;
  gl_Position = vec4((a_position / u_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
