// A blossom, or with PLUME a feathery seed head, on a stem that bends as the blades do. Petals and strands are
// kites. With distance they and the stem narrow to nothing, while kite 0 grows to stand in for them.
#include "grass/plant.glsl"

layout(location = 0) in vec4 a_vertex;  // the kite or -1 for the stem, the side, and the way along it

uniform vec3 u_petal;
uniform vec2 u_lod_ends;  // the LOD distances by which only kite 0 is left, and nothing

centroid out vec3 v_color;

struct Flower {
  vec3 root;
  vec2 bend;
  float trodden;
  float height;
  float size;    // 0 where it does not grow
  float detail;  // 1 nearby and 0 afar
  vec4 own;      // random numbers
  vec3 view;
};

struct Corner {
  vec3 position;
  vec3 color;
};

vec3 sideways(Flower flower, vec3 tangent) { return normalize(cross(tangent, flower.view) + 1e-4); }

#ifdef PLUME
const uint KIND = 0x51u;
const vec2 STATURE = vec2(1.15, 0.4);

// Strands leave the top of the stem one after another, and stream out downwind.
Corner head(Flower flower) {
  const float STRANDS = 21.0;
  const vec3 SILK = vec3(0.6, 0.58, 0.54);
  bool stand_in = a_vertex.x == 0.0;
  float order = a_vertex.x / STRANDS;
  Stem stem = bend_stem(flower.bend, flower.trodden, stand_in ? 0.92 : 0.82 + 0.18 * order);

  float turns = flower.own.z + 0.382 * a_vertex.x;
  vec2 fan = stand_in ? vec2(0.0) : 0.6 * wave(turns + vec2(0.0, 0.25));
  vec2 droop = 2.0 * flower.bend + u_frame.wind_direction * (0.5 + order) + fan;
  Stem strand = bend_stem(droop, max(flower.trodden, 0.3), a_vertex.z);
  float width = stand_in ? mix(0.026, 0.004, flower.detail) : 0.0032 * min(2.0 * flower.detail, 1.0);
  float reach = stand_in ? 0.33 : 0.2 + 0.08 * fract(3.0 * turns);
  vec3 offset = strand.offset * reach + sideways(flower, strand.tangent) * (a_vertex.y * width);
  return Corner(flower.root + stem.offset * flower.height + offset * flower.size,
                mix(u_dry, SILK, 0.3 + 0.9 * a_vertex.z) * (stand_in ? 0.85 : 0.6 + 0.7 * fract(7.0 * turns)));
}
#else
const uint KIND = 0xB7u;
const vec2 STATURE = vec2(0.78, 0.35);

// Petals in a shallow cup, tipped toward the eye's side so that it is never seen edge on.
Corner head(Flower flower) {
  const float PETALS = 7.0;
  const float RADIUS = 0.043;
  const vec3 POLLEN = vec3(0.75, 0.42, 0.02);
  Stem stem = bend_stem(flower.bend, flower.trodden, 1.0);
  vec3 top = flower.root + stem.offset * flower.height;
  vec3 axis = normalize(stem.tangent + vec3(flower.own.x - 0.5, 0.7, flower.own.z - 0.5) - 0.7 * flower.view);
  vec3 color = u_petal * (0.7 + 0.2 * flower.own.y);

  if (a_vertex.x == 0.0) {
    vec3 right = sideways(flower, vec3(0.0, 1.0, 0.0));
    vec3 up = cross(flower.view, right);
    vec3 offset = right * a_vertex.y + up * (1.7 * a_vertex.z - 0.9) + 0.6 * flower.detail * axis;
    return Corner(top + offset * (RADIUS * mix(0.8, 0.3, flower.detail) * flower.size),
                  mix(color, POLLEN, flower.detail * flower.detail));
  }
  vec3 x = normalize(cross(axis, vec3(0.0, 0.1, 1.0)));
  vec3 y = cross(axis, x);
  vec2 turn = wave(flower.own.w + a_vertex.x / PETALS + vec2(0.0, 0.25) + 0.058 * a_vertex.y);
  float reach = a_vertex.z * (1.0 + 0.38 * abs(a_vertex.y));
  vec3 offset = (x * turn.x + y * turn.y + 0.3 * axis) * reach;
  return Corner(top + offset * (RADIUS * flower.size * min(2.0 * flower.detail, 1.0)),
                color * (0.7 + 0.45 * a_vertex.z));
}
#endif

Corner stem_of(Flower flower) {
  const float HALF_WIDTH = 0.003;
  Stem stem = bend_stem(flower.bend, flower.trodden, a_vertex.z);
  vec3 across = sideways(flower, stem.tangent) * (a_vertex.y * HALF_WIDTH * flower.detail * flower.size);
  return Corner(flower.root + stem.offset * flower.height + across, u_dry * a_vertex.z * a_vertex.z);
}

void main() {
  uint key = scramble(key_of(a_batch.xy) + uint(a_batch.z) * 0x9E3779B1u + KIND);
  vec2 at = a_tile_corner + u_tile_size * random4(key).xy;
  Ground ground = ground_at(at);
  float from_centre = length(ground.point - u_blades_centre);
  float distance = lod_distance(from_centre);
  float gust = gust_at(at);
  vec3 push = push_at(at, random4(key).w);

  Flower flower;
  flower.own = random4(scramble(key));
  flower.root = ground.point;
  flower.view = normalize(sight_to(ground.point + vec3(0.0, u_blade_size.y, 0.0)));
  flower.bend = 0.5 * (flower.own.zw - 0.5) + 0.55 * wind_bend(gust, flower.own.w) + 6.0 * push.xy;
  flower.trodden = push.z;
  flower.height = u_blade_size.y * (STATURE.x + STATURE.y * flower.own.x) * standing_at(from_centre);
  flower.size = (0.75 + 0.4 * flower.own.y) * sqrt(u_blade_size.y / 0.85) * standing_at(from_centre);
  flower.size *= step(0.3 + 0.69 * random4(key).z, density_on(ground)) * (1.0 - smoothstep(0.7 * u_lod_ends.y, u_lod_ends.y, distance));
  flower.detail = 1.0 - smoothstep(0.6 * u_lod_ends.x, u_lod_ends.x, distance);

  Corner corner;
  if (a_vertex.x < 0.0) corner = stem_of(flower);
  else corner = head(flower);
  gl_Position = to_clip(corner.position);

  // Petals and silk are thin, and as bright from behind as from the front.
  float glow = sunward(flower.view);
  float sunlit = sunlight_at(corner.position) * sun_on_slope(ground.normal);
  vec3 shaded = corner.color * (1.15 * u_frame.from_above + u_frame.sun * sunlit * (0.9 + 1.2 * glow));
  v_color = expose(mix(shaded, air_color(glow), haze_before(sight_to(corner.position), glow)));
}
