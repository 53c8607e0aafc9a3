// Hands what paint.glsl needs to the fragment stage. A software rasteriser checks the bounds of every uniform
// that a pixel reads, which can double the cost of a frame; flat inputs are free of that.
#include "parallax/projection.glsl"

uniform vec4 u_tint;
uniform vec4 u_heat;
uniform int u_mip_level;
uniform vec2 u_atlas_px;

#ifdef TINTED
flat out vec4 v_tint;
flat out vec4 v_heat;
#endif
#ifdef MINIFIED
flat out int v_mip_level;
#else
flat out vec2 v_atlas_texel;
#endif
flat out ivec2 v_phase;
flat out int v_step;

void place_vertex(vec2 device) {
#ifdef TINTED
  v_tint = u_tint;
  v_heat = u_heat;
#endif
#ifdef MINIFIED
  v_mip_level = u_mip_level;
#else
  v_atlas_texel = 1.0 / u_atlas_px;
#endif
  v_phase = u_phase;
  v_step = u_step;
  gl_Position = clip_position(device);
}
