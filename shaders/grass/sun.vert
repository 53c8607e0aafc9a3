// A square of sky about the sun.
#include "grass/air.glsl"

layout(location = 0) in vec2 a_corner;

out vec2 v_from_sun;  // from -1 to 1
out vec3 v_direction;

const float HALF_SIZE = 0.15;

void main() {
  vec3 right = normalize(cross(u_toward_sun, vec3(0.0, 1.0, 0.0)));
  v_from_sun = a_corner * 2.0 - 1.0;
  v_direction = u_toward_sun + (right * v_from_sun.x + cross(right, u_toward_sun) * v_from_sun.y) * HALF_SIZE;
  gl_Position = (u_clip_from_world * vec4(v_direction, 0.0)).xyww;
}
