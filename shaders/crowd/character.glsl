// Reads a character's instance data: where it is now, and how far through its clips. See vat::PackedCharacter.
#include "crowd/quaternion.glsl"

layout(location = 0) in vec4 a_start;               // position, scale
layout(location = 7) in vec4 a_run;                 // the path's linear term, paths a second
layout(location = 8) in vec4 a_bend;                // its square term, fades a second
layout(location = 9) in vec4 a_facing_from;
layout(location = 10) in vec4 a_facing_to;
layout(location = 11) in vec4 a_playback;  // phase and cycles a second of the playing clip, then of the previous
layout(location = 12) in vec4 a_tint;      // alpha is the outfit
layout(location = 13) in uvec3 a_timing;  // the ticks at which it and its fade start, both clips

uniform uint u_now_ticks;
uniform float u_now_rest_s;

struct Character {
  vec3 position;
  vec4 facing;  // a quaternion
  float scale;
  vec3 tint;
  int outfit;
  ivec2 clips;   // playing, previous
  vec2 cycles;   // of each, since it began
  float fading;  // the previous clip's share
  bvec2 once;    // whether each clip holds its last pose, even if it loops
};

// Ticks wrap, and their difference is exact however long the program has run.
float seconds_since(uint ticks) { return float(int(u_now_ticks - ticks)) / 4096.0 + u_now_rest_s; }

Character character_now() {
  float age = seconds_since(a_timing.x);
  float along = clamp(age * a_run.w, 0.0, 1.0);
  float faded = a_bend.w > 0.0 ? smoothstep(0.0, 1.0, seconds_since(a_timing.y) * a_bend.w) : 1.0;
  return Character(a_start.xyz + along * (a_run.xyz + along * a_bend.xyz),
                   normalize(mix(a_facing_from, a_facing_to, along)),
                   a_start.w,
                   a_tint.rgb * (255.0 / 127.0),
                   int(a_tint.a * 255.0 + 0.5),
                   ivec2(a_timing.z, a_timing.z >> 16u) & 0x7FFF,
                   a_playback.xz + age * a_playback.yw,
                   1.0 - faded,
                   bvec2(a_timing.z & 0x8000u, a_timing.z >> 31u));
}
