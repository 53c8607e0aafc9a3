// The vertex shader
// `gl_VertexID` picks the texture's row, and the fish's own time picks two neighbouring
// columns. Blending them keeps the motion smooth with only 16 steps.
layout(location = 0) in vec3 a_rest;
layout(location = 1) in vec3 a_circle;  // Radius, height, angle
layout(location = 2) in vec2 a_fish;    // Size, phase

uniform mat4 u_view_projection;
uniform float u_time;
uniform sampler2D u_offsets;
uniform sampler2D u_normals;

out vec3 v_rest;
out vec3 v_world;
out vec3 v_normal;

const float BEATS_PER_SECOND = 1.8;
const float SPEED = 1.3;

vec3 play(sampler2D baked, float phase) {
  int steps = textureSize(baked, 0).x;
  float column = fract(phase) * float(steps);
  ivec2 before = ivec2(int(column) % steps, gl_VertexID);
  ivec2 after = ivec2((before.x + 1) % steps, gl_VertexID);
  return mix(texelFetch(baked, before, 0).xyz,
             texelFetch(baked, after, 0).xyz, fract(column));
}

void main() {
  // Play the clip.
  float phase = u_time * BEATS_PER_SECOND + a_fish.y;
  vec3 offset = play(u_offsets, phase);
  vec3 position = a_rest + offset;

  // Put the fish on its circle, facing along it.
  float angle = a_circle.z + u_time * SPEED / a_circle.x;
  vec3 outward = vec3(cos(angle), 0.0, sin(angle));
  vec3 up = vec3(0.0, 1.0, 0.0);
  mat3 rotation = mat3(outward, up, cross(outward, up));
  vec3 place = outward * a_circle.x + up * a_circle.y;

  v_rest = a_rest;
  v_normal = rotation * play(u_normals, phase);
  v_world = place + rotation * position * a_fish.x;
  gl_Position = u_view_projection * vec4(v_world, 1.0);
}
