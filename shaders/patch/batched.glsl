// What batch.vert hands to a fragment shader.
#ifndef BATCH
#define BATCH
#endif
#include "patch/level.glsl"

flat in mat3x4 v_fine;
#ifdef BETWEEN_LEVELS
flat in mat3x4 v_coarse;
#endif

// As batch.vert packs it.
Level unpacked(mat3x4 level) {
  return Level(level[0].z, level[0].xy, level[2].xy, level[1].xy, vec4(0.0), vec4(0.0), level[0].w, level[1].zw);
}
