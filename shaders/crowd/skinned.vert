// plain: skinning. The CPU has posed every joint of every character, and each vertex blends the matrices of the
// joints that move it: twelve fetches for four joints.
#include "crowd/surface_out.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in ivec4 a_joints;
layout(location = 5) in vec4 a_weights;
layout(location = 6) in ivec3 a_extras;  // first texel in u_extras, further influences, morph targets
layout(location = 7) in ivec4 a_frames;  // its position and normal in u_extras, texels in a frame, its blend in a pose

// For each character: its tint, three matrix rows for each joint, its morph weights, then the numbers and the
// shares of the four vertex frames that it blends.
uniform sampler2D u_poses;
uniform int u_texels_per_pose;
uniform int u_joint_count;

// The offsets of any vertex frames. Then for each vertex: (joint, weight) beyond the fourth, and (position, weight's
// index) and (normal) of each morph.
uniform sampler2D u_extras;

vec4 item(sampler2D list, int index) { return texelFetch(list, ivec2(index & 2047, index >> 11), 0); }

vec4 pose(int index) { return item(u_poses, gl_InstanceID * u_texels_per_pose + index); }

mat3x4 joint_rows(int joint) { return mat3x4(pose(3 * joint + 1), pose(3 * joint + 2), pose(3 * joint + 3)); }

void main() {
  vec3 position = a_position;
  vec3 normal = a_normal;
  mat3x4 rows = joint_rows(a_joints.x) * a_weights.x + joint_rows(a_joints.y) * a_weights.y +
                joint_rows(a_joints.z) * a_weights.z + joint_rows(a_joints.w) * a_weights.w;

#ifdef EXTRAS
  for (int i = 0; i < a_extras.y; ++i) {
    vec4 influence = item(u_extras, a_extras.x + i);
    rows += joint_rows(int(influence.x)) * influence.y;
  }
  for (int i = 0; i < a_extras.z; ++i) {
    int first = a_extras.x + a_extras.y + 2 * i;
    vec4 morph = item(u_extras, first);
    float weight = pose(1 + 3 * u_joint_count + int(morph.w)).x;
    position += weight * morph.xyz;
    normal += weight * item(u_extras, first + 1).xyz;
  }
  for (int i = 0; i < 4 && a_frames.z > 0; ++i) {
    int frame = int(pose(a_frames.w)[i]) * a_frames.z;
    float share = pose(a_frames.w + 1)[i];
    position += share * item(u_extras, frame + a_frames.x).xyz;
    normal += share * item(u_extras, frame + a_frames.y).xyz;
  }
#endif

  // Normals follow the cofactors, which keep them upright under uneven scale.
  mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  float handedness = dot(rows[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
  emit(vec4(position, 1.0) * rows, handedness * normal * cofactors, a_uv, a_color * pose(0));
}
