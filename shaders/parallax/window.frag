// `tuned`: each pixel finds its own tile, in an index texture that wraps around as the view moves.
#include "parallax/paint.glsl"
#include "parallax/pictures.glsl"

// A texel a slot. x, y: where the tile starts in the atlas; along a mirrored axis, minus where it ends.
// z: its page, or one of the values below. w: 1 if its axes are swapped.
uniform sampler2D u_index;
const float nothing = -1.0;
const float animated = -2.0;  // x is then plus or minus its picture, and y plus or minus 1.

in vec2 v_device;
flat in vec2 v_slot_size;   // In the index's coordinates, which repeat.
flat in vec2 v_first_slot;  // Its centre.
#ifdef SMOOTH
flat in vec2 v_window_px;
#endif
flat in vec2 v_first_centre;
flat in vec2 v_cell_px;
flat in vec2 v_cells_per_px;

// The centre of the pixel that holds a point of the layer, from the window's corner. Being half a pixel from
// every edge, it survives the rounding of floats.
vec2 centre_in_window(ivec2 point) { return vec2(point & -one_pixel) * (1.0 / float(one_pixel)) + v_first_centre; }

vec4 art_at(vec2 centre) {
  vec2 cell = floor(centre * v_cells_per_px);
  vec4 tile = texture(u_index, cell * v_slot_size + v_first_slot);
  if (tile.z == nothing) return vec4(0.0);

#ifdef ANIMATED
  if (tile.z == animated) {
    Picture frame = picture_of(int(abs(tile.x)));
    vec2 start = vec2(frame.source.xy);
    tile.xyz = vec3(mix(start, -start - v_cell_px, lessThan(tile.xy, vec2(0.0))), frame.page);
  }
#endif

  vec2 inside = centre - cell * v_cell_px;
  return atlas_texel(abs(tile.xy + mix(inside, inside.yx, tile.w)), tile.z, v_mip_level);
}

#ifdef SMOOTH
vec4 art_or_nothing(vec2 centre) {
  bool is_inside = all(greaterThan(centre, vec2(0.0))) && all(lessThan(centre, v_window_px));
  return is_inside ? art_at(centre) : vec4(0.0);
}

// The mean of the layer over this device pixel. Each of the four texels finds its own tile, so the blend crosses
// a tile's edge into its true neighbour: no seam, and nothing from the atlas next door.
void main() {
  // Texels of the mip level line up with the window's corner, not the view's.
  int texel = one_pixel << v_mip_level;
  ivec2 lead = (ivec2(floor(v_first_centre)) & ((1 << v_mip_level) - 1)) << fraction_bits;
  int width = min(v_step, texel);
  ivec2 low = layer_point(v_device) - (width >> 1) + lead;
  vec2 first = centre_in_window((low & -texel) - lead);
  vec2 share = vec2(max((low & (texel - 1)) + width - texel, 0)) / float(width);
  vec2 next = vec2(1 << v_mip_level, 0);

  vec4 art = art_or_nothing(first);
  if (share.x > 0.0) art = mix(art, art_or_nothing(first + next.xy), share.x);
  if (share.y > 0.0) {
    art = mix(art, mix(art_or_nothing(first + next.yx), art_or_nothing(first + next.xx), share.x), share.y);
  }
  paint(art);
}
#else
void main() { paint(art_at(centre_in_window(layer_point(v_device)))); }
#endif
