// The vertex shader
// Stretch the cube into the box, and carry it into the world with its joint's matrix.
// This is skinning with one bone for each vertex.
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in ivec2 a_box;  // Joint, paint
layout(location = 3) in vec3 a_centre;
layout(location = 4) in vec3 a_size;

layout(std140) uniform Joints { mat4 u_joints[13]; };
uniform mat4 u_view_projection;
uniform bool u_shadow;

out vec3 v_local;
out vec3 v_world;
out float v_light;
flat out int v_paint;

const vec3 TO_SUN = vec3(0.3, 0.8, 0.52);

void main() {
  mat4 joint = u_joints[a_box.x];
  v_local = a_centre + a_corner * a_size;
  v_world = (joint * vec4(v_local, 1.0)).xyz;
  v_light = max(dot(mat3(joint) * a_normal, TO_SUN), 0.0);
  v_paint = a_box.y;

  // For a shadow, slide the vertex along the sunlight to just above the ground.
  if (u_shadow) {
    v_world -= TO_SUN * (v_world.y - 0.01) / TO_SUN.y;
    v_light = 0.0;
    v_paint = 5;  // Turf
  }
  gl_Position = u_view_projection * vec4(v_world, 1.0);
}
