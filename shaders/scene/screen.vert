// A gl::Quad over the whole viewport, at the far plane.
layout(location = 0) in vec2 a_corner;

uniform mat3 u_ray_from_clip;

out vec2 v_uv;
out vec3 v_ray;  // from the eye, in world space; not of unit length

void main() {
  vec2 clip = a_corner * 2.0 - 1.0;
  v_uv = a_corner;
  v_ray = u_ray_from_clip * vec3(clip, 1.0);
  gl_Position = vec4(clip, 1.0, 1.0);
}
