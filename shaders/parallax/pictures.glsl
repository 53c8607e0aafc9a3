// The table of pictures. An animated picture's entry points at its current frame.
uniform usampler2D u_pictures;

const int pictures_per_row = 512;

struct Picture {
  highp ivec4 source;  // In the atlas: x, y, width, height.
  highp int page;
  highp ivec4 margins;  // Of the source, which are clear: left, top, right, bottom.
  highp ivec2 offset;  // From its cell's bottom left corner to its own.
  highp ivec2 drawn_size;
};

Picture picture_of(int id) {
  ivec2 entry = ivec2(id % pictures_per_row * 3, id / pictures_per_row);
  ivec4 source = ivec4(texelFetch(u_pictures, entry, 0));
  ivec4 more = ivec4(texelFetch(u_pictures, entry + ivec2(1, 0), 0));
  ivec4 placement = ivec4(texelFetch(u_pictures, entry + ivec2(2, 0), 0));
  return Picture(source, more.x, ivec4(more.zw & 0xFFFF, more.zw >> 16), placement.xy, placement.zw);
}
