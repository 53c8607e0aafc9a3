// Reads a bake's rows. Texels lie end to end, so a row may begin anywhere and nothing is filtered across rows.
#include "crowd/clips.glsl"
#include "crowd/texels.glsl"

uniform usampler2DArray u_positions;
uniform sampler2DArray u_normals;
uniform ivec2 u_track_counts;  // of positions and of normals
uniform ivec2 u_height_shifts;

// Two rows, and how far from the first to the second. Both are the clip's own, even at its very end.
struct Rows {
  highp ivec2 pair;
  highp float blend;
};

Rows rows_at(Clip clip, float steps, float phase) {
  float played = phase * steps;
  int rows_in_step = (clip.flags & SPLITS) != 0 ? 2 : 1;
  int row = int(played) * rows_in_step;
  return Rows(ivec2(row, min(row + 1, int(steps) * rows_in_step)), (clip.flags & HOLDS) != 0 ? 0.0 : fract(played));
}

// From 0 to 65535 across the clip's range.
vec3 position_code(Clip clip, int row, int track) {
  int row_length = (u_track_counts.x + clip.narrow) >> clip.narrow;
  int index = clip.first_position + row * row_length + (track >> clip.narrow);
  uvec2 texel = texelFetch(u_positions, texel_at(index, u_height_shifts.x), 0).xy;
  uint half_texel = (track & 1) == 0 ? texel.x : texel.y;
  uvec3 narrow = uvec3(half_texel >> 16u, half_texel >> 5u, half_texel << 6u) & uvec3(0xFFE0u, 0xFFE0u, 0xFFC0u);
  return vec3(ivec3(clip.narrow == 1 ? narrow : uvec3(texel.x & 0xFFFFu, texel.x >> 16u, texel.y)));
}

vec3 offset_at(Clip clip, float phase, int track) {
  Rows rows = rows_at(clip, clip.steps, phase);
  vec3 code = mix(position_code(clip, rows.pair.x, track), position_code(clip, rows.pair.y, track), rows.blend);
  return clip.offset_min + code * clip.offset_unit;
}

// Unfolds an octahedral normal.
vec3 stored_normal(Clip clip, int row, int track) {
  int index = clip.first_normal + row * u_track_counts.y + track;
  vec2 point = texelFetch(u_normals, texel_at(index, u_height_shifts.y), 0).xy * (255.0 / 127.0) - 1.0;
  float z = 1.0 - abs(point.x) - abs(point.y);
  return vec3(point + min(z, 0.0) * sign(point), z);
}

vec3 normal_at(Clip clip, float phase, int track) {
  Rows rows = rows_at(clip, clip.normal_steps, phase);
  return mix(stored_normal(clip, rows.pair.x, track), stored_normal(clip, rows.pair.y, track), rows.blend);
}
