// A character's surface, the same in every mode: base colour under the scene's light, and near the camera the
// material's other maps. It also draws the two atlases of impostor.glsl.
#include "crowd/team.glsl"
#include "scene/frame.glsl"
#ifdef MAPS
#include "crowd/maps.glsl"
#endif

in vec3 v_from_eye;
in vec3 v_color;
#ifdef MASKED
in float v_alpha;
#endif
#ifndef FLAT
in vec3 v_normal;
#endif
#if defined(TEXTURED) || defined(MAP_IMAGES)
in vec2 v_uv;
#endif
#ifdef MAPS
in float v_maps_share;
#endif
#ifdef TEAM
in vec4 v_team;
#endif
#ifndef CLEAR_AIR
in vec4 v_haze;
#endif
#if !defined(CLEAR_AIR) || defined(VERTEX_SHADOW)
in float v_sunlit;
#endif

uniform sampler2D u_image;
uniform vec3 u_mean_emission;
uniform float u_alpha_cutoff;
uniform float u_samples;  // in a pixel
uniform int u_layer;

out vec4 o_color;

vec3 surface_normal() {
#if defined(FLAT)
  // Scaled first, or the product would vanish for a model in very small units.
  vec3 across = dFdx(v_from_eye);
  return normalize(cross(across / dot(across, across), dFdy(v_from_eye)));
#else
  return normalize(gl_FrontFacing ? v_normal : -v_normal);
#endif
}

vec3 lit(vec3 albedo, vec3 normal, vec3 point) {
#ifdef UNLIT
  return albedo;
#else
  float sunlit = 1.0;
#if !defined(CLEAR_AIR) || defined(VERTEX_SHADOW)
  sunlit = v_sunlit;
#endif
#ifdef VAST
  sunlit = sun_through_clouds(point);
#endif
#if defined(SHADOW) && !defined(VERTEX_SHADOW)
  sunlit *= sunlit_at(point, normal);
#endif
  vec3 light = albedo * light_on(normal, sunlit);
#ifdef GLOWS
  light += u_mean_emission;
#endif
#if defined(MAPS) && defined(MAP_IMAGES)
  Finish finish = mapped_finish(normal, v_from_eye, v_uv);
#elif defined(MAPS)
  Finish finish = Finish(normal, u_metallic, u_roughness, 1.0, u_emission);
#endif
#ifdef MAPS
  light = mix(light, shiny_light(albedo, finish, -normalize(sight_to(point)), sunlit), v_maps_share);
#endif
  return light;
#endif
}

// The alpha of an impostor's normal, from -1 for unlit to 1 for team colour.
float impostor_mark(vec3 albedo) {
#if defined(UNLIT)
  return -1.0;
#elif defined(GLOWS)
  return -length(u_mean_emission) / (length(albedo) + length(u_mean_emission) + 1e-6);
#elif defined(TEAM)
  return v_team.a;
#else
  return 0.0;
#endif
}

// A crowd is not sorted, so a blended surface covers a share of each pixel's samples instead, and works in any order.
// An 8x8 Bayer pattern gives the opacities between whole samples.
float coverage_for(float opacity) {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int across = pixel.x ^ pixel.y;
  int rank = (across & 1) << 5 | (pixel.y & 1) << 4 | (across & 2) << 2 | (pixel.y & 2) << 1 | (across & 4) >> 1 |
             (pixel.y & 4) >> 2;
  float threshold = (float(rank) + 0.5) / 64.0;
  // Other layers take lattices of irrational slopes, which keep in step neither with that nor with each other.
  vec2 slopes = u_layer == 1 ? vec2(0.7548777, 0.5698403) : vec2(0.4142136, 0.618034);
  if (u_layer > 0) threshold = fract(dot(vec2(pixel), slopes));
  return floor(opacity * u_samples + threshold) / u_samples;
}

void main() {
  vec3 normal = surface_normal();
  vec4 color = vec4(v_color, 1.0);
#if defined(TEXTURED) && defined(IMPOSTOR_COLOR)
  color *= texture(u_image, v_uv, 0.4);  // an impostor is typically shown at 12 pixels of its 16
#elif defined(TEXTURED)
  color *= texture(u_image, v_uv);
#endif
#if defined(INSPECT)
  color.rgb = v_color;
#elif defined(TEAM) && !defined(IMPOSTOR_NORMAL)
  color.rgb = in_team_color(color.rgb, v_team);
#endif

#if defined(IMPOSTOR_COLOR) && defined(GLOWS)
  o_color = vec4(sqrt(color.rgb + u_mean_emission), 1.0);
#elif defined(IMPOSTOR_COLOR)
  o_color = vec4(sqrt(color.rgb), 1.0);
#elif defined(IMPOSTOR_NORMAL)
  o_color = 0.5 + 0.5 * vec4(normal, impostor_mark(color.rgb));
#else
  vec3 light = lit(color.rgb, normal, u_frame.eye + v_from_eye);
#if defined(VAST) || defined(CLEAR_AIR)
  o_color = vec4(seen(light, u_frame.eye + v_from_eye), 1.0);
#else
  o_color = vec4(expose(mix(light, v_haze.rgb, v_haze.a)), 1.0);
#endif
#endif

  // Last, since the maps' derivatives are undefined once a neighbour has discarded.
#ifdef MASKED
  if (color.a * v_alpha < u_alpha_cutoff) discard;
#endif
#if defined(MASKED) && defined(BLENDS)
  float coverage = coverage_for(color.a * v_alpha);
  if (coverage <= 0.0) discard;
  if (coverage < 1.0) o_color.a = coverage - 0.001;
#endif
}
