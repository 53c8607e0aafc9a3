// What the three modes share. Each reads the mip level u_fine and, with BETWEEN_LEVELS, mixes in u_coarse.
in vec2 v_position;
in vec4 v_color;

// One frame at one mip level. Lengths are in that level's pixels.
struct Level {
  float scale;      // 1 at full size, then 1/2, 1/4 and so on
  vec2 size;
  vec2 offset;      // from the picture to the frame or overlay in its page, or to the frame's block in the index
  vec2 texel;       // the size of a page's pixel in texture coordinates
  vec4 rect;        // classic: minX, minY, maxX and maxY of where the overlay shows
  vec4 to_base;     // classic: scale and offset from the picture to the base's texture coordinates
  float cell_size;  // tuned
};

uniform Level u_fine;
uniform Level u_coarse;
uniform float u_coarse_share;
uniform bool u_pixelated;

out vec4 o_color;

// Stops at the centres of the edge pixels, so that no sample reaches a neighbour in the atlas.
vec2 position_in(Level level) {
  vec2 position = u_pixelated ? floor(v_position) + 0.5 : v_position;
  return clamp(position * level.scale, vec2(0.5), level.size - 0.5);
}
