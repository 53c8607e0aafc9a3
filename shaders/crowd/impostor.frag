// One pixel of an impostor: filtered, blended between views, and lit like the mesh that it stands for. See
// impostor.glsl for the atlases.
#include "crowd/team.glsl"
#include "scene/frame.glsl"

flat in vec4 v_cell;
flat in vec3 v_filter;
flat in vec4 v_mapping;
flat in vec3 v_tint;
flat in vec3 v_sun;
flat in vec3 v_sky;
flat in vec4 v_haze;
#ifdef BLEND_VIEWS
flat in vec4 v_neighbours;
#endif
#ifdef TEAM
flat in vec4 v_team;
#endif

uniform sampler2D u_colors;
uniform sampler2D u_impostor_normals;
uniform float u_samples;
uniform vec4 u_paint;  // shown instead of the colour, by its alpha

out vec4 o_color;

vec4 pictured(sampler2D atlas, vec2 uv) {
  vec4 first = texture(atlas, uv);
#ifdef BLEND_VIEWS
  vec4 beside = texture(atlas, uv + vec2(v_neighbours.x, 0.0));
  vec4 above = texture(atlas, uv + vec2(0.0, v_neighbours.y));
  first += (beside - first) * v_neighbours.z + (above - first) * v_neighbours.w;
#endif
  return first;
}

void main() {
  vec2 pixels = gl_FragCoord.xy - v_mapping.xy;
  vec2 within = vec2(dot(pixels, v_mapping.zw), dot(pixels, vec2(-v_mapping.w, v_mapping.z)));
  vec2 uv = v_cell.xy + clamp(within, -v_filter.x, v_filter.x) * v_cell.zw;
  vec4 texel = pictured(u_colors, uv);
  vec4 facing = pictured(u_impostor_normals, uv);
  float samples = floor(texel.a * v_filter.y * u_samples + v_filter.z);
  if (samples < 1.0 || max(abs(within.x), abs(within.y)) > 0.5 + 0.5 * length(v_mapping.zw)) discard;

  vec4 surface = facing * (2.0 / texel.a) - 1.0;
  vec3 color = texel.rgb * texel.rgb / (texel.a * texel.a) * v_tint;
#ifdef TEAM
  color = in_team_color(color, vec4(v_team.rgb, v_team.a * clamp(surface.a, 0.0, 1.0)));
#endif
  color = mix(color, u_paint.rgb, u_paint.a);
  color *= mix(light_from(dot(surface.xyz, v_sky), dot(surface.xyz, v_sun)), vec3(1.0), clamp(-surface.a, 0.0, 1.0));
#ifndef CLEAR_AIR
  color = mix(color, v_haze.rgb, v_haze.a);
#endif
  o_color = vec4(expose(color), 1.0);
#ifdef MULTISAMPLED
  if (samples < u_samples) o_color.a = samples / u_samples - 0.001;
#endif
}
