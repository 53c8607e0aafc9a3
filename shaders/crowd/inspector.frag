// The texture inspector: one clip of a bake, with time along x and vertices or bones down y. Grey is no offset.
#include "crowd/texels.glsl"

#if defined(CLASSIC)
#include "crowd/classic_texture.glsl"
uniform ivec3 u_window;  // first step, steps, vertices
#elif defined(BONES)
#include "crowd/bones.glsl"
uniform ivec4 u_bone_window;  // first texel, rows, bones, texels for each
#else
#include "crowd/tracks.glsl"
uniform int u_clip;
#endif

in vec2 v_uv;

out vec4 o_color;

void main() {
#if defined(CLASSIC)
  ivec2 at = ivec2(v_uv * vec2(u_window.yz));
  o_color = vec4(stored_color(u_window.x + at.x, at.y), 1.0);
#elif defined(BONES)
  ivec2 at = ivec2(v_uv * vec2(u_bone_window.y, 2 * u_bone_window.z));
  int texel = u_bone_window.x + (at.x * u_bone_window.z + at.y / 2) * u_bone_window.w;
  mat2x4 halves = halves_at(BoneRows(ivec2(0), 0.0, 0.0, 0.0), texel);
  o_color = vec4(0.5 + halves[at.y % 2].xyz * sign(halves[0].w) / 65535.0, 1.0);
#else
  Clip clip = u_clips[u_clip];
  vec3 largest = max(abs(clip.offset_min), abs(clip.offset_min + clip.offset_unit * 65535.0));
  vec3 offset = offset_at(clip, floor(v_uv.x * clip.steps) / clip.steps, int(v_uv.y * float(u_track_counts.x)));
  o_color = vec4(0.5 + 0.5 * offset / max(largest, 1e-30), 1.0);
#endif
}
