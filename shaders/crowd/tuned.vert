// tuned: a vertex's place comes from two rows of the bake. With TRACKS they hold its offset from rest; with BONES
// they hold the bones that skin it. A model with morph targets or props may have both.
#include "crowd/bones.glsl"
#include "crowd/surface_out.glsl"
#include "crowd/tracks.glsl"

layout(location = 0) in vec4 a_position;  // w is the bake's error here
layout(location = 1) in vec4 a_normal;    // w is the share of team colour
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in ivec2 a_tracks;      // of its position and its normal; negative where that never changes
layout(location = 5) in uvec4 a_influences;  // bone | weight << 16, or 0 after the last
layout(location = 6) in uvec4 a_more_influences;

// For each character. See vat::Instance.
layout(location = 7) in vec4 a_place;  // position and scale
layout(location = 8) in vec4 a_facing;
layout(location = 9) in ivec4 a_bone_rows;  // where two rows start, then as floats their blend and unit of translation
layout(location = 10) in float a_stretch_unit;
layout(location = 11) in vec3 a_phases;  // of two clips, and the second one's share
layout(location = 12) in ivec2 a_clips;
layout(location = 13) in vec4 a_tint;  // alpha is how far the material's maps show
layout(location = 14) in vec4 a_team_color;

#ifdef INSPECT
uniform float u_error_scale;  // 0 shows u_paint instead
uniform vec3 u_paint;

// Blue at no error, through green and yellow, to red at the tolerance.
vec3 heat(float share) { return clamp(vec3(3.0 * share - 1.2, 1.6 - abs(3.2 * share - 1.6), 1.0 - 2.5 * share), 0.02, 1.0); }
#endif

struct Point {
  vec3 position;
  vec3 normal;
};

Point along_tracks(int clip_index, float played) {
  Clip clip = u_clips[clip_index];
  float phase = min(played + jump_lead(clip), 1.0);
  Point point = Point(a_position.xyz, a_normal.xyz);
  point.position += offset_at(clip, phase, max(a_tracks.x, 0)) * float(a_tracks.x >= 0);
#ifndef FLAT
  point.normal = mix(a_normal.xyz, normal_at(clip, phase, max(a_tracks.y, 0)), float(a_tracks.y >= 0));
#endif
  return point;
}

Point skinned(Point point) {
  BoneRows rows = BoneRows(a_bone_rows.xy, intBitsToFloat(a_bone_rows.z), intBitsToFloat(a_bone_rows.w), a_stretch_unit);
  vec3 from_pivot = point.position - u_pivot;
  uvec4 influences = a_influences;
  uvec4 more = a_more_influences;
  float unskinned = float(influences.x == 0u);
  Point sum = Point(u_pivot + from_pivot * unskinned, point.normal * unskinned);
  do {
    Bone bone = bone_at(rows, int(influences.x & 0xFFFFu));
    float weight = float(int(influences.x >> 16u)) / 65535.0;
    sum.position += moved_point(bone, from_pivot) * weight;
    sum.normal += moved_normal(bone, point.normal) * weight;
#ifdef EXTRAS
    influences = uvec4(influences.yzw, more.x);
    more = uvec4(more.yzw, 0u);
#else
    influences = uvec4(influences.yzw, 0u);
#endif
  } while (influences.x != 0u);
  return sum;
}

void main() {
  Point point = Point(a_position.xyz, a_normal.xyz);
#ifdef TRACKS
  point = along_tracks(a_clips.x, a_phases.x);
#endif
#ifdef FADES
  Point previous = along_tracks(a_clips.y, a_phases.y);
  point = Point(mix(point.position, previous.position, a_phases.z), mix(point.normal, previous.normal, a_phases.z));
#endif
#ifdef BONES
  point = skinned(point);
#endif

  vec3 color = a_color.rgb * a_tint.rgb * (255.0 / 127.0);
#ifdef INSPECT
  color = u_error_scale > 0.0 ? heat(a_position.w * u_error_scale) : u_paint;
#endif
  emit(a_place.xyz + rotate(a_facing, point.position * a_place.w), rotate(a_facing, point.normal), a_uv, vec4(color, a_color.a));
#ifdef MAPS
  v_maps_share = a_tint.a;
#endif
#if defined(TEAM) && defined(IMPOSTOR_NORMAL)
  v_team = vec4(a_normal.w);
#elif defined(TEAM)
  v_team = vec4(a_team_color.rgb, a_team_color.a * a_normal.w);
#endif
}
