// Reads a bake's rows. Texels lie end to end, so a row may begin anywhere and nothing is filtered across rows.
#include "crowd/clips.glsl"

uniform usampler2DArray u_positions;
uniform sampler2DArray u_normals;
uniform ivec2 u_track_counts;  // of positions and of normals

// Two rows, and how far from the first to the second. Both are the clip's own, even at its very end.
struct Rows {
  ivec2 pair;
  float blend;
};

Rows rows_at(Clip clip, float cycles) {
  float played = phase_of(clip, cycles) * clip.steps;
  int rows_in_step = (clip.flags & SPLITS) != 0 ? 2 : 1;
  int row = int(played) * rows_in_step;
  return Rows(ivec2(row, min(row + 1, int(clip.steps) * rows_in_step)), fract(played) * clip.blends);
}

// 2048 texels wide and 256 high: see vat::TexelGrid.
ivec3 texel_at(int index) { return ivec3(index & 2047, (index >> 11) & 255, index >> 19); }

vec3 position_code(Clip clip, int row, int track) {
  int row_length = (u_track_counts.x + clip.narrow) >> clip.narrow;
  ivec3 texel = ivec3(texelFetch(u_positions, texel_at(clip.first_position + row * row_length + (track >> clip.narrow)), 0).xyz);
  return vec3((texel >> (8 * (track & clip.narrow))) & (0xFFFF >> (8 * clip.narrow)));
}

vec3 offset_at(Clip clip, Rows rows, int track) {
  vec3 code = mix(position_code(clip, rows.pair.x, track), position_code(clip, rows.pair.y, track), rows.blend);
  return clip.offset_min + code * clip.offset_unit;
}

// Unfolds an octahedral normal.
vec3 stored_normal(Clip clip, int row, int track) {
  vec2 point = texelFetch(u_normals, texel_at(clip.first_normal + row * u_track_counts.y + track), 0).xy * (255.0 / 127.0) - 1.0;
  float z = 1.0 - abs(point.x) - abs(point.y);
  return vec3(point + min(z, 0.0) * sign(point), z);
}

vec3 normal_at(Clip clip, Rows rows, int track) {
  return mix(stored_normal(clip, rows.pair.x, track), stored_normal(clip, rows.pair.y, track), rows.blend);
}
