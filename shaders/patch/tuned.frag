// Each frame is a block of an index, whose entries say where in the pages each of its cells is stored.
#include "patch/level.glsl"

uniform sampler2DArray u_fine_index;
uniform sampler2DArray u_coarse_index;

#ifdef BORDERLESS
const float BORDER = 0.0;
#else
const float BORDER = 1.0;
#endif

// Finds a position in the pages: x and y in pixels, the layer, and 0 if the cell is empty or else 1.
vec4 look_up(Level level, sampler2DArray index, vec2 position) {
  vec2 cell = floor(position / level.cell_size);
  vec4 entry = texture(index, vec3((cell + level.place.xy + 0.5) * level.entry, level.place.z));
  vec3 stored = floor(entry.rgb * 255.0 + 0.5);
  return vec4(stored.xy * (level.cell_size + BORDER) + position - cell * level.cell_size, stored.z, entry.a);
}

#ifdef BORDERLESS

vec4 read_pixel(Level level, sampler2DArray index, sampler2DArray pages, vec2 centre) {
  vec4 found = look_up(level, index, centre);
  return texelFetch(pages, ivec3(found.xyz), 0) * found.w;
}

// The four pixels of a bilinear sample may lie in four cells, so each is looked up by itself.
vec4 read_frame(Level level, sampler2DArray index, sampler2DArray pages) {
  vec2 position = position_in(level);
  vec2 first = floor(position - 0.5) + 0.5;
  vec2 last = min(first + 1.0, level.size - 0.5);
  vec2 weight = position - first;
  vec4 upper = mix(read_pixel(level, index, pages, first),
                   read_pixel(level, index, pages, vec2(last.x, first.y)), weight.x);
  vec4 lower = mix(read_pixel(level, index, pages, vec2(first.x, last.y)),
                   read_pixel(level, index, pages, last), weight.x);
  return mix(upper, lower, weight.y);
}

#else

// Half a pixel up and left lies the first of a bilinear sample's four pixels. Its cell's border holds the rest.
vec4 read_frame(Level level, sampler2DArray index, sampler2DArray pages) {
  vec4 found = look_up(level, index, position_in(level) - 0.5);
  if (found.w == 0.0) return vec4(0.0);
  return read_page(level, pages, found.xyz, vec2(0.5));
}

#endif

void main() {
  vec4 color = read_frame(level_of(v_fine), u_fine_index, u_fine_pages);
#ifdef BETWEEN_LEVELS
  color = mix(color, read_frame(level_of(v_coarse), u_coarse_index, u_coarse_pages), v_pixelated_share.y);
#endif
  o_color = color * v_color;
}
