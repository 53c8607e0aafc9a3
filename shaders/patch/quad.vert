// One quad over a rectangle of the picture.
layout(location = 0) in vec2 a_corner;

uniform vec4 u_area;     // x, y, width and height, in the picture's pixels from its top left
uniform mat3 u_to_clip;  // from those pixels to clip space

out vec2 v_position;

void main() {
  v_position = u_area.xy + a_corner * u_area.zw;
  gl_Position = vec4((u_to_clip * vec3(v_position, 1.0)).xy, 0.0, 1.0);
}
