// A blade from nothing but its tile and its number: scattered, thinned, bent and lit.
#include "grass/plant.glsl"

layout(location = 0) in vec4 a_vertex;  // blade in the batch, side, height, and height at the next LOD

uniform float u_blades_per_tile;
uniform float u_clumping;
uniform vec2 u_thinning;  // the distance up to which all blades stand, and the margin in which they narrow
uniform vec4 u_morph;     // the distances over which this LOD morphs into the next, and any becomes one triangle
uniform float u_spread;   // see grass::Field
uniform int u_overlay;
uniform vec3 u_lod_tint;

centroid out vec3 v_color;
#ifdef CAPTURE
out vec3 v_position;
#endif

const int CLUMPS_PER_TILE = 3;
const int OVERLAY_TILES = 1;
const int OVERLAY_MASK = 3;

struct Blade {
  vec2 at;
  float rank;  // from 0 for the last blade to go, to 1 for the first
  vec4 own;    // random numbers
  vec4 clump;  // random numbers shared with its neighbours
  vec2 splay;  // from the middle of its clump
};

// From 0 to 1 across a quarter of a tile. Steps of 1/p and 1/p^2, for the plastic number p, spread the first n
// blades evenly whatever n is, so distance can drop blades from the end of the list and leave no holes.
vec2 scatter(uint start, uint steps) {
  uvec2 fixed_point = uvec2(start, start << 16u) + steps * uvec2(0xC13FA9A9u, 0x91E10DA5u);
  return vec2(ivec2(fixed_point >> 8u)) / 16777216.0;
}

Blade place_blade() {
  int number = a_batch.z + int(a_vertex.x) * a_batch.w;
  ivec2 quarter = ivec2(number, number >> 1) & 1;
  uint quarter_key = key_of(a_batch.xy * 2 + quarter);
  uint key = scramble(quarter_key + uint(number));
  vec2 first = 0.5 * vec2(quarter);
  vec2 place = first + 0.5 * scatter(quarter_key, uint(number >> 2));

  // Clumps are cells of a grid, with their borders frayed and their middles moved. They draw their blades in.
  vec4 fray = random4(key * 0x2C1B3C6Du);
  vec2 in_clumps = place * float(CLUMPS_PER_TILE);
  vec2 cell = floor(in_clumps + 0.7 * (fray.zw - 0.5));
  vec4 clump = random4(key_of((a_batch.xy * CLUMPS_PER_TILE + ivec2(cell)) ^ 0x55555555));
  vec2 splay = in_clumps - cell - 0.2 - 0.6 * clump.zw;
  place = clamp(place - splay * (0.3 * u_clumping / float(CLUMPS_PER_TILE)), first, first + 0.5);
  return Blade(a_tile_corner + place * u_tile_size, float(number) / u_blades_per_tile, random4(key), clump, splay);
}

// Distance takes blades away, and the rest widen to cover as much. One that is about to go narrows first.
float widening(float rank, float distance, float one_triangle) {
  float nearness = min(u_thinning.x / distance, 1.0);
  float share = nearness * sqrt(nearness);
  float last = share * u_thinning.y;
  float standing = clamp((last - rank) / (last - share), 0.0, 1.0) * step(rank, 0.99999);

  // One triangle has two thirds of the area of the full outline.
  float outline = 1.0 + 0.1 * smoothstep(0.3 * u_morph.z, u_morph.z, distance) + 0.36 * one_triangle;
  return standing * outline / min(0.5 * (share + last), 1.0);
}

// The blade's own light: a rounded face, shining through, with a highlight, and dark toward the root.
Leaf near_leaf(vec3 color, vec3 face, vec3 across, vec3 view, float depth, float shaded) {
  vec3 normal = normalize(face * -sign(dot(face, view)) + across * (0.55 * a_vertex.y));
  float sun = dot(normal, u_frame.toward_sun);
  float highlight = max(dot(normal, normalize(u_frame.toward_sun - view)), 0.0);
  for (int squaring = 0; squaring < 3; ++squaring) highlight *= highlight;

  // Neighbouring blades shade it from the root up to a random height.
  float reached = smoothstep(0.1 + 0.45 * shaded, 0.65 + 0.45 * shaded, depth);
  return Leaf(color, (0.08 + depth) * (0.8 + 0.3 * normal.y), reached * (0.2 + 0.8 * max(sun, 0.0)),
              reached * (0.1 + 1.1 * max(-sun, 0.0)), depth * depth * (0.014 + 0.4 * highlight * highlight));
}

vec3 overlay_color(float along) {
  if (u_overlay == OVERLAY_MASK) return vec3(1.0);
  vec3 tint = u_overlay == OVERLAY_TILES ? 0.25 + 0.75 * random4(key_of(a_batch.xy)).rgb : u_lod_tint;
  return tint * (0.35 + 0.65 * along);
}

void main() {
  Blade blade = place_blade();
  Ground ground = ground_at(blade.at);
  float from_centre = length(ground.point - u_blades_centre);
  float distance = lod_distance(from_centre);
  float patches = noise_at(u_patch_place, blade.at);
  float gust = gust_at(blade.at);
  vec3 push = push_at(blade.at, fract(7.0 * blade.own.x));

  // Size.
  float tuft = mix(0.6, 0.25 + 0.75 * blade.clump.x * blade.clump.x, u_clumping);
  float stature = 0.55 * tuft + 0.3 * patches + 0.4 * blade.own.x;
  float one_triangle = smoothstep(u_morph.z, u_morph.w, distance);
  float remaining = standing_at(from_centre);
  float density = density_on(ground);
  float grows = step(blade.own.w * 0.99 + 0.005, density);
  float height = u_blade_size.y * (0.25 + stature) * remaining * (0.55 + 0.45 * density) * grows;
  float width = u_blade_size.x * (0.7 + 0.6 * blade.own.y) * widening(blade.rank, distance, one_triangle);
  width *= min(3.0 * remaining, 1.0) * (0.5 + 0.5 * density) * grows;

  // Shape. With distance each vertex morphs to where the next LOD has one, so changing LOD changes nothing.
  float along = mix(a_vertex.z, a_vertex.w, smoothstep(u_morph.x, u_morph.y, distance));
  vec2 facing = normalize(wave(blade.own.z + vec2(0.0, 0.25)) + blade.splay * (2.2 * u_clumping) + 1e-4);
  vec2 lean = facing * (0.3 + 1.3 * blade.own.y * blade.own.y) + (blade.clump.wz - 0.5) * (0.9 * u_clumping);
  // One triangle cuts across the arc, so it bends less, to stand as tall.
  vec2 bend = (lean + wind_bend(gust, blade.own.w)) * (1.0 - 0.25 * one_triangle);
  Stem stem = bend_stem(bend + 6.0 * push.xy, push.z, along);
  vec3 across = carried(stem, vec2(-facing.y, facing.x));
  float taper = 1.0 - along * along * along;
  vec3 position = ground.point + stem.offset * height + across * (0.5 * a_vertex.y * width * taper);
  gl_Position = to_clip(position);
#ifdef CAPTURE
  v_position = position;
#endif

  // Colour. What sets one blade apart from the next fades with distance, or it would sparkle.
  vec3 from_eye = sight_to(position);
  vec3 view = normalize(from_eye);
  float glow = sunward(view);
  float own_look = remaining / (1.0 + distance * distance / (500.0 * u_spread * u_spread));
  float dryness = dryness_of(patches, noise_at(u_region_place, blade.at));
  dryness += own_look * (0.4 * (blade.clump.y - 0.5) + 0.3 * (blade.own.w - 0.5) + 0.55 * along * along - 0.3);
  vec3 color = blade_color(dryness, blade.at);

  // Light reaches down among blades that are sparse or trodden. Those that match their ground are as light as it is.
  float depth = mix(along * (0.55 + 0.5 * stature), 0.5 + 0.5 * along, max(push.z, 1.0 - density * density));
#ifdef GROUND_COLOR
  depth = mix(depth, 0.62 + 0.38 * along, u_ground_share);
  color *= 1.0 + 0.5 * push.z * u_ground_share;  // or a trail would hardly show
#endif
  Leaf near = near_leaf(color, cross(stem.tangent, across), across, view, depth, fract(5.0 * blade.own.z));
  Leaf far = canopy(color, gust, glow);
  float sunlit = sunlight_at(position) * sun_on_slope(ground.normal);
#ifdef GROUND_COLOR
  own_look *= 1.0 - 0.5 * u_ground_share;
#endif
  float shade = mix(1.0, 0.1 + 1.25 * depth, sqrt(gloom_at(from_centre)));
  vec3 shaded = mix(lit(far, sunlit, glow) * shade, lit(near, 1.7 * sunlit, glow), 0.85 * own_look);
  v_color = expose(mix(shaded, air_color(glow), haze_before(from_eye, glow)));
#ifdef OVERLAY
  v_color = overlay_color(along);
#endif
}
