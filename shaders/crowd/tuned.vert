// tuned: a vertex's place is its rest position plus an offset blended from two rows of the bake.
#include "crowd/character.glsl"
#include "crowd/surface_out.glsl"
#include "crowd/tracks.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in ivec2 a_tracks;  // of its position and its normal; negative where that never changes

#ifdef INSPECT
layout(location = 5) in float a_error;
uniform float u_error_scale;  // 0 shows u_paint instead
uniform vec3 u_paint;

// Blue at no error, through green and yellow, to red at the tolerance.
vec3 heat(float share) { return clamp(vec3(3.0 * share - 1.2, 1.6 - abs(3.2 * share - 1.6), 1.0 - 2.5 * share), 0.02, 1.0); }
#endif

struct Point {
  vec3 position;
  vec3 normal;
};

Point play(int clip_index, float cycles) {
  Clip clip = u_clips[clip_index];
  float phase = phase_of(clip, cycles);
  Point point = Point(a_position, a_normal);
  point.position += offset_at(clip, phase, max(a_tracks.x, 0)) * float(a_tracks.x >= 0);
#ifndef FLAT
  point.normal = mix(a_normal, normal_at(clip, phase, max(a_tracks.y, 0)), float(a_tracks.y >= 0));
#endif
  return point;
}

void main() {
  Character character = character_now();
  Point point = play(character.clips.x, character.cycles.x);
#ifdef FADES
  if (character.fading > 0.0) {
    Point previous = play(character.clips.y, character.cycles.y);
    point.position = mix(point.position, previous.position, character.fading);
    point.normal = mix(point.normal, previous.normal, character.fading);
  }
#endif

  vec3 color = a_color.rgb * character.tint;
#ifdef INSPECT
  color = u_error_scale > 0.0 ? heat(a_error * u_error_scale) : u_paint;
#endif
  emit(character.position + rotate(character.facing, point.position * character.scale),
       rotate(character.facing, point.normal), a_uv, vec4(color, a_color.a));
}
