// A far character as one point: picks the pose for the moment of its clip, and the pictures for the side that it
// is seen from.
#include "crowd/character.glsl"
#include "crowd/clips.glsl"
#include "crowd/impostor.glsl"
#include "scene/frame.glsl"

layout(location = 14) in vec4 a_team_color;

uniform sampler2D u_slices;  // for each clip, slice and outfit: the middle, and the block plus its radius in u_radius_unit
uniform int u_outfits;
uniform int u_blocks_across;
uniform float u_radius_unit;
uniform vec2 u_cell_size;
uniform mat3 u_view_from_world;
uniform float u_focal_px;
uniform vec4 u_viewport;
uniform float u_setback;  // in radii; in a shadow map, it keeps the flat picture from shadowing its own mesh

flat out vec4 v_cell;     // the middle of the first view's cell in the atlas, and the size of a cell at its mip level
flat out vec3 v_filter;   // how far from the middle it may read, what scales coverage, and coverage's threshold
flat out vec4 v_mapping;  // the middle on screen, and the impostor's x axis there in cells a pixel
flat out vec3 v_tint;
flat out vec3 v_sun;      // toward the sun and the sky, in the impostor's own axes
flat out vec3 v_sky;
flat out vec4 v_haze;  // its colour and its share
#ifdef BLEND_VIEWS
flat out vec4 v_neighbours;  // the ways to the next views in heading and in elevation, and their shares
#endif
#ifdef TEAM
flat out vec4 v_team;
#endif

invariant gl_Position;

void choose_views(vec3 toward_eye, int block, float level) {
  vec2 view = vec2(atan(toward_eye.x, toward_eye.z), max(asin(toward_eye.y) - LOWEST_ELEVATION, 0.0)) / VIEW_STEP;
  view.y = min(view.y, ELEVATIONS - 1.0);
#ifdef BLEND_VIEWS  // blends the three views of the grid's triangle round `view`; this is the one at its right angle
  vec2 corner = floor(view) + step(1.0, fract(view.x) + fract(view.y));
#else
  vec2 corner = round(view);
#endif
  float heading = mod(corner.x + 0.5, HEADINGS);
  vec2 cell = vec2(block % u_blocks_across, block / u_blocks_across) * vec2(HEADINGS, ELEVATIONS) + vec2(heading, corner.y + 0.5);
  vec2 origin = level > 0.0 ? vec2(1.0 - exp2(1.0 - level), 2.0 / 3.0) : vec2(0.0);
  vec2 cell_size = u_cell_size * exp2(-level);
  v_cell = vec4(origin + cell * cell_size, cell_size);
#ifdef BLEND_VIEWS
  vec2 off = view - corner;
  v_neighbours = vec4(vec2(mod(heading + sign(off.x), HEADINGS) - heading, sign(off.y)) * cell_size, abs(off));
#endif
}

void main() {
  Character character = character_now();
  bool early = character.fading > 0.5;
  int clip_index = early ? character.clips.y : character.clips.x;
  float cycles = early ? character.cycles.y : character.cycles.x;
  float phase = (early ? character.once.y : character.once.x) ? clamp(cycles, 0.0, 1.0) : phase_of(u_clips[clip_index], cycles);
  vec4 slice = texelFetch(u_slices, ivec2(min(int(phase * float(SLICES)), SLICES - 1) * u_outfits + character.outfit, clip_index), 0);
  vec3 centre = character.position + rotate(character.facing, slice.xyz * character.scale);
  float radius = fract(slice.w) * u_radius_unit * character.scale;

  // The impostor's axes in the world: z toward the eye, and y as near to the character's up as that allows.
  vec3 sight = sight_to(centre);
  vec3 z = -normalize(sight);
  vec3 x = normalize(cross(rotate(character.facing, vec3(0.0, 1.0, 0.0)), z) + vec3(1e-6, 0.0, 0.0));
  mat3 axes = mat3(x, cross(z, x), z);

  // It is lit as a whole, by the light just outside its own shadow.
  v_sun = u_frame.toward_sun * axes * sunlight_at(centre + u_frame.toward_sun * radius);
  v_sky = vec3(0.0, 1.0, 0.0) * axes;
  v_tint = character.tint;
#ifdef TEAM
  v_team = a_team_color;
#endif
  v_haze = haze_at(centre);

  // Away from the middle of the picture, perspective draws things larger by this much in area.
  vec4 clip_position = to_clip(centre - z * (u_setback * radius));
  float stretch = u_frame.orthographic > 0.0 ? 1.0 : sqrt(length(sight) / abs(clip_position.w));
  float side_px = 2.0 * radius * u_focal_px * stretch / abs(clip_position.w);
  float drawn_px = max(side_px, 1.0);
  vec2 on_screen = clip_position.xy / clip_position.w;
  float level = clamp(round(log2(IMPOSTOR_SIDE / drawn_px) - 0.3), 0.0, IMPOSTOR_LAST_LEVEL);
  choose_views(clamp(rotate(vec4(-character.facing.xyz, character.facing.w), z), -1.0, 1.0), int(slice.w), level);
  // Coverage is rounded to whole samples. Each character has its own threshold, so that a crowd covers the right
  // share of the picture and nothing flickers.
  float threshold = float((gl_VertexID * 27145 + 32768) & 0xFFFF) / 65536.0;
#ifndef MULTISAMPLED  // a whole pixel either way would make large ones fat or thin
  threshold = mix(0.56, threshold, min(0.5 + 0.25 * level, 1.0));
#endif
  v_filter = vec3(0.5 - 0.5 * exp2(level) / IMPOSTOR_SIDE, side_px * side_px / (drawn_px * drawn_px), threshold);
  v_mapping.xy = u_viewport.xy + (0.5 + 0.5 * on_screen) * u_viewport.zw;
  v_mapping.zw = normalize((u_view_from_world * x).xy) / drawn_px;

  // A point vanishes once its middle leaves the picture, so the middle of one that straddles the edge is held in.
  if (all(lessThan(abs(on_screen), 1.0 + side_px / u_viewport.zw))) {
    clip_position.xy = clamp(on_screen, -0.9999, 0.9999) * clip_position.w;
  }
  gl_Position = character.scale > 0.0 ? clip_position : vec4(2.0, 2.0, 2.0, 1.0);
  gl_PointSize = drawn_px;
}
