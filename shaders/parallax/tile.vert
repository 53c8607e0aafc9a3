// One quad a tile: `plain`, `classic`, and the layers that `tuned` cannot draw as one, which it trims.
#include "parallax/layer.glsl"
#include "parallax/pictures.glsl"

layout(location = 0) in ivec2 a_anchor;  // The bottom left corner of the tile's cell.
layout(location = 1) in uint a_tile;     // Its picture, and its flips in the top four bits.

uniform ivec2 u_batch_corner;  // Where anchors count from, in the layer's pixels.
uniform bool u_hexagonal;
uniform bool u_trims;  // Whether quads leave out their pictures' clear margins.

out vec2 v_device;
flat out ivec2 v_centre;   // In half pixels of the layer.
flat out vec4 v_to_texel;  // A matrix, from the layer's pixels to the picture's, both about their centres.
flat out ivec4 v_source;
flat out int v_page;

const uint flip_x = 1u << 31, flip_y = 1u << 30, flip_diagonal = 1u << 29, turn_120 = 1u << 28;

bool has(uint flag) { return (a_tile & flag) != 0u; }

void main() {
  Picture picture = picture_of(int(a_tile & (turn_120 - 1u)));
  ivec2 size = picture.drawn_size;
  ivec2 overhang = ivec2(0);

  // Undo the flips, last one first.
  mat2 unflip = mat2(has(flip_x) ? -1.0 : 1.0, 0.0, 0.0, has(flip_y) ? -1.0 : 1.0);
  if (u_hexagonal && has(flip_diagonal | turn_120)) {
    float sine = has(flip_diagonal) && has(turn_120) ? 0.0 : sqrt(0.75);
    float cosine = has(turn_120) ? (has(flip_diagonal) ? -1.0 : -0.5) : 0.5;
    unflip *= mat2(cosine, -sine, sine, cosine);
    vec2 turned_size = abs(cosine) * vec2(size) + sine * vec2(size.yx);
    overhang = ivec2(ceil((turned_size - vec2(size)) * 0.5));
  } else if (has(flip_diagonal)) {
    unflip = mat2(0.0, 1.0, 1.0, 0.0) * unflip;
    size = size.yx;
  }
  vec2 scale = picture.source.zw == picture.drawn_size ? vec2(1.0) : vec2(picture.source.zw) / vec2(picture.drawn_size);

  ivec2 top_left = u_batch_corner + a_anchor + picture.offset - ivec2(0, size.y);
  ivec2 corner = ivec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  ivec2 point = top_left - overhang + corner * (size + 2 * overhang);
  if (u_trims && scale == vec2(1.0) && !has(flip_diagonal | turn_120)) {
    ivec2 far_side = corner ^ ivec2(has(flip_x), has(flip_y));
    point += (1 - 2 * corner) * (picture.margins.xy * (1 - far_side) + picture.margins.zw * far_side);
  }
  v_device = vec2(device_edge(point));
  v_centre = 2 * top_left + size;
  v_to_texel = vec4(unflip[0] * scale, unflip[1] * scale);
  v_source = picture.source;
  v_page = picture.page;
  place_vertex(v_device);
}
