// What both vertex shaders share: a vertex of one part, and a matrix for each part.
#include "scene/frame.glsl"

layout(location = 0) in vec3 a_position;  // from its part's pivot
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in uint a_part;
layout(location = 4) in vec2 a_surface;  // a mesh's shading from 1, or else 0; and whether it is one-sided

// 16 KiB: the largest block that every ES 3.0 device has.
layout(std140) uniform Parts { mat4 u_parts[256]; };

uniform mat4 u_placement;
uniform int u_selected;
uniform int u_hovered;
uniform vec4 u_ghost;

invariant gl_Position;

out vec3 v_position;
out vec3 v_normal;
centroid out vec2 v_uv;
out float v_highlight;
out vec2 v_surface;

void place(mat4 creature_from_part) {
  v_position = (u_placement * (creature_from_part * vec4(a_position, 1.0))).xyz;
  // The cofactors keep a normal square to its face, however unevenly a key scales the part.
  mat3 m = mat3(creature_from_part);
  v_normal = mat3(u_placement) * (mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * a_normal);
  v_uv = a_uv;
  v_surface = a_surface;
  v_highlight = int(a_part) == u_selected ? 1.0 : int(a_part) == u_hovered ? 0.5 : 0.0;

  // A ghost stands a little farther along the line of sight, so that it shows only where the poses differ.
  float farther = u_ghost.a > 0.0 ? 0.02 : 0.0;
  gl_Position = to_clip(v_position + sight_to(v_position) * farther);
}
