// What blades and flowers share: where the plant with a given number grows, and how it bends.
#include "scene/turf.glsl"

layout(location = 1) in vec2 a_tile_corner;
layout(location = 2) in ivec4 a_batch;  // the tile's x and z in the world, the first plant's number, and the stride

uniform uint u_seed;
uniform float u_tile_size;
uniform vec2 u_blade_size;    // width and height
uniform vec2 u_lod_distance;  // see grass::Field::lod_distance

// See grass::PushMaps. A place is a map's coordinates at the origin, their change over a metre, and 0 if it is blank.
uniform sampler2DArray u_pushes;
uniform vec4 u_push_places[5];
uniform vec2 u_push_centre;
uniform bool u_pushed;

invariant gl_Position;

float lod_distance(float from_centre) { return from_centre * u_lod_distance.x + u_lod_distance.y; }

uint key_of(ivec2 cell) {
  return scramble(uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x632BE5ABu + u_seed * 0x85EBCA6Bu);
}

// Four numbers from 0 to 1.
vec4 random4(uint bits) { return vec4(ivec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & 255u)) / 255.0; }

// Toward the end of its reach the grass sinks into ground of its own colour: from 1 to 0.
float standing_at(float from_centre) { return 1.0 - smoothstep(0.72 * u_reach, u_reach, from_centre); }

// A sine's shape from two parabolas, with a period of 1.
vec2 wave(vec2 turns) {
  vec2 x = fract(turns) * 2.0 - 1.0;
  return 4.0 * x * (abs(x) - 1.0);
}

// The wind's pull on a plant: radians of bend, along x and z. `own` is the plant's own phase, in turns.
vec2 wind_bend(float gust, float own) {
  vec2 sway = wave(u_frame.sway_phase * vec2(1.0, 2.0) / 6.2831853 + vec2(0.45 * own - gust, 7.0 * own));
  vec2 across = vec2(-u_frame.wind_direction.y, u_frame.wind_direction.x);
  return u_frame.wind * (u_frame.wind_direction * (0.45 + 1.7 * gust + 0.2 * sway.x) + across * sway.y * (0.05 + 0.2 * gust));
}

// The direction that a trail pushes in, and in z how flat it has trodden the grass. Where two maps overlap, `own`, a
// random number from 0 to 1, sends more and more plants to the coarser one, so that no edge shows.
vec3 push_at(vec2 at, float own) {
#ifdef TRAIL
  if (u_pushed) {
    const vec2 FINEST_SERVES = vec2(0.3, 0.42) * 64.0;
    vec2 away = abs(at - u_push_centre) / mix(FINEST_SERVES.x, FINEST_SERVES.y, own);
    float level = clamp(ceil(log2(max(max(away.x, away.y), 0.5))), 0.0, 4.0);
    vec4 place = u_push_places[int(level)];
    vec4 toward = textureLod(u_pushes, vec3(place.xy + at * place.z, level), 0.0) * place.w;
    float most = max(max(toward.r, toward.g), 1e-3);
    float trodden = smoothstep(0.004, 1.0, most);
    return vec3((toward.rb - toward.ga) / most, 1.0) * trodden;
  }
#endif
  return vec3(0.0);
}

struct Stem {
  vec3 offset;  // from the root, for a length of 1
  vec3 tangent;
  vec2 toward;  // the level direction that it bends in
};

// A stem is an arc of a circle, so bending turns it and never stretches it. `along` runs from root to tip,
// and `bend` is the tip's angle from upright, as a vector along x and z.
Stem bend_stem(vec2 bend, float trodden, float along) {
  const float MOST_BEND = 2.3;
  float asked = length(bend) + 1e-5;
  vec2 toward = bend / asked;
  float tip_angle = asked * inversesqrt(1.0 + asked * asked / (MOST_BEND * MOST_BEND));
  tip_angle = mix(tip_angle, 1.55, trodden);

  // Wind curls a stem; a foot tips it over at the root.
  float root_angle = tip_angle * mix(0.12, 0.72, trodden);
  float half_turn = 0.5 * (tip_angle - root_angle) * along;
  float square = half_turn * half_turn;
  float sinc = 1.0 - square * (1.0 / 6.0 - square / 120.0);
  vec2 turn = vec2(half_turn * sinc, 1.0 - square * (0.5 - square / 24.0));
  vec2 chord = vec2(sin(root_angle + half_turn), cos(root_angle + half_turn));
  vec2 tangent = vec2(dot(chord, turn.yx), chord.y * turn.y - chord.x * turn.x);
  chord *= along * sinc;
  return Stem(vec3(toward * chord.x, chord.y).xzy, vec3(toward * tangent.x, tangent.y).xzy, toward);
}

// A level direction, turned as the stem has turned.
vec3 carried(Stem stem, vec2 direction) {
  float share = dot(direction, stem.toward);
  vec2 level = direction + stem.toward * share * (stem.tangent.y - 1.0);
  return vec3(level.x, -share * dot(stem.tangent.xz, stem.toward), level.y);
}
