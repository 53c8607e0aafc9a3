// The vertex shader
// The instance's number gives its slot and row. Counting slots from the first one in
// view, and wrapping round, unrolls the ring onto the screen.
layout(location = 0) in vec2 a_corner;
layout(location = 1) in uint a_tile;

uniform vec2 u_size;
uniform ivec2 u_pool;  // Slots, rows
uniform int u_first_slot;
uniform float u_offset_px;
uniform float u_tile_px;

out vec2 v_texel;
out float v_height;
flat out int v_tile;

const float ZOOM = 1.0;

void main() {
  int slot = gl_InstanceID / u_pool.y;
  int row = gl_InstanceID % u_pool.y;
  int column = (slot - u_first_slot + u_pool.x) % u_pool.x;

  vec2 cell = vec2(column, row) + a_corner;
  vec2 pixel = cell * u_tile_px - vec2(u_offset_px, 0.0);
  gl_Position = vec4((pixel / u_size * 2.0 - 1.0) * ZOOM, 0.0, 1.0);

  v_texel = 8.0 * vec2(a_corner.x, 1.0 - a_corner.y);
  v_height = cell.y;
  v_tile = int(a_tile);
}
