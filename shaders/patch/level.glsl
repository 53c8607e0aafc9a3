// What the three modes share. Each reads the fine mip level and, with BETWEEN_LEVELS, mixes in the coarse one.
// Pages have no mip levels of their own, so texture() may be called in a branch. SwiftShader runs it once for
// four pixels, and textureLod() or texelFetch() for each.
in vec2 v_position;
flat in vec4 v_color;
flat in vec2 v_pixelated_share;
flat in mat3x4 v_fine;
#ifdef BETWEEN_LEVELS
flat in mat3x4 v_coarse;
#endif

uniform sampler2DArray u_fine_pages;
uniform sampler2DArray u_coarse_pages;

out vec4 o_color;

// One frame at one mip level. Lengths are in that level's pixels.
struct Level {
  highp vec2 size;
  highp float scale;      // 1 at full size, then 1/2, 1/4 and so on
  highp vec2 texel;       // the size of a page's pixel in texture coordinates
  highp vec3 place;       // x, y and page of the frame, its overlay or its block of the index
  highp vec3 base;        // classic: the same of the base image
  highp float cell_size;  // tuned
  highp vec2 entry;       // tuned: the size of an entry of the index in texture coordinates
};

Level level_of(mat3x4 columns) {
  return Level(columns[0].xy, columns[0].z, columns[1].xy, columns[2].xyz, vec3(columns[1].zw, columns[0].w), columns[0].w, columns[1].zw);
}

// Stops at the centres of the edge pixels, so that no sample reaches a neighbour in the atlas.
vec2 position_in(Level level) {
  vec2 position = v_pixelated_share.x > 0.0 ? floor(v_position) + 0.5 : v_position;
  return clamp(position * level.scale, vec2(0.5), level.size - 0.5);
}

vec4 read_page(Level level, sampler2DArray pages, vec3 place, vec2 position) {
  return texture(pages, vec3((place.xy + position) * level.texel, place.z));
}
