// A marked rectangle. With CELLS there is an instance for each cell, and only those that differ from the first
// frame's are marked: where they show in the picture or, for a u_layer of 0 or more, where that page stores them.
layout(location = 0) in vec2 a_corner;

uniform vec4 u_area;
uniform mat3 u_to_clip;

#ifdef CELLS
uniform sampler2DArray u_index;
uniform ivec3 u_block;
uniform ivec3 u_first_block;
uniform ivec3 u_cells;   // columns, cell size and stored size
uniform int u_layer;

vec4 marked_area() {
  ivec2 cell = ivec2(gl_InstanceID % u_cells.x, gl_InstanceID / u_cells.x);
  vec4 entry = texelFetch(u_index, u_block + ivec3(cell, 0), 0);
  if (entry == texelFetch(u_index, u_first_block + ivec3(cell, 0), 0)) return vec4(0.0);
  if (u_layer < 0) {
    vec2 corner = vec2(cell * u_cells.y);
    return vec4(corner, min(vec2(u_cells.y), u_area.zw - corner));
  }
  ivec4 stored = ivec4(round(entry * 255.0));
  if (stored.z != u_layer || stored.w == 0) return vec4(0.0);
  return vec4(u_area.xy + vec2(stored.xy * u_cells.z), vec2(u_cells.z));
}
#else
vec4 marked_area() {
  return u_area;
}
#endif

out vec2 v_corner;

void main() {
  vec4 area = marked_area();
  v_corner = a_corner;
  gl_Position = vec4((u_to_clip * vec3(area.xy + a_corner * area.zw, 1.0)).xy, 0.0, 1.0);
}
