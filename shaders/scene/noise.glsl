// Value noise: a hash at each whole x and y, interpolated. It repeats every 256 cells, which lets
// scene::noise_place keep its argument small.
uint scramble(uint bits) {
  bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
  bits = (bits ^ (bits >> 13u)) * 0x297A2D39u;
  return bits ^ (bits >> 16u);
}

// From 0 to 1.
float value_noise(vec2 at) {
  vec2 cell = floor(at);
  vec2 part = at - cell;
  uvec4 edges = uvec4((ivec2(cell).xyxy + ivec4(0, 0, 1, 1)) & 255) * uvec2(0x3504F335u, 0x8FC1ECD5u).xyxy;
  uvec4 bits = (edges.xzxz + 0x68E31DA4u) ^ edges.yyww;
  vec4 corners = vec4(ivec4((bits * bits * 0x741103u + bits) >> 8u)) / 16777216.0;
  vec2 ease = part * part * (3.0 - 2.0 * part);
  vec2 rows = mix(corners.xz, corners.yw, ease.x);
  return mix(rows.x, rows.y, ease.y);
}
