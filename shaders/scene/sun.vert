// A square of sky about the sun, or with NIGHT the moon.
#include "scene/frame.glsl"

layout(location = 0) in vec2 a_corner;

uniform vec3 u_toward_disc;

out vec2 v_from_sun;  // from -1 to 1
out vec3 v_direction;

#ifdef NIGHT
const float HALF_SIZE = 0.4;
#else
const float HALF_SIZE = 0.15;
#endif

void main() {
  vec3 right = normalize(cross(u_toward_disc, vec3(1e-4, 1.0, 0.0)));
  v_from_sun = a_corner * 2.0 - 1.0;
  v_direction = u_toward_disc + (right * v_from_sun.x + cross(right, u_toward_disc) * v_from_sun.y) * HALF_SIZE;
  gl_Position = (u_frame.clip_from_world * vec4(v_direction, 0.0)).xyww;
}
