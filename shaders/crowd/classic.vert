// classic: the whole technique. Look up this vertex's offset at this step, and add it to the base mesh.
#include "crowd/classic_texture.glsl"
#include "crowd/surface_out.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;

// For each character.
layout(location = 4) in mat3x4 a_world_rows;
layout(location = 7) in vec3 a_tint;
layout(location = 8) in int a_step;

uniform float u_max_offset;

void main() {
  vec3 offset = (stored_color(a_step, gl_VertexID) * 2.0 - 1.0) * u_max_offset;
  emit(vec4(a_position + offset, 1.0) * a_world_rows, vec3(0.0), a_uv, a_color * vec4(a_tint, 1.0));
}
