// The two mip levels that a draw reads.

// One frame at one mip level. Lengths are in that level's pixels.
struct Level {
  float scale;      // 1 at full size, then 1/2, 1/4 and so on
  vec2 size;
  vec2 offset;      // from the picture to the frame or overlay in its page, or to the frame's block in the index
  vec2 texel;       // the size of a page's pixel in texture coordinates
  vec4 rect;        // classic: minX, minY, maxX and maxY of where the overlay shows
  vec4 to_base;     // classic: scale and offset from the picture to the base's texture coordinates
  float cell_size;  // tuned
  vec2 entry;       // tuned: the size of an entry of the index in texture coordinates
};

uniform Level u_fine;
uniform Level u_coarse;
uniform float u_coarse_share;
uniform bool u_pixelated;
