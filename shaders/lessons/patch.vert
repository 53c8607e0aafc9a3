// The vertex shader
// It places the quad, and tells the fragment shader which pixel of the picture it is at.
layout(location = 0) in vec2 a_corner;

uniform mat4 u_matrix;
uniform vec2 u_picture_size;

out vec2 v_pixel;

void main() {
  v_pixel = a_corner * u_picture_size;
  gl_Position = u_matrix * vec4(v_pixel, 0.0, 1.0);
}
