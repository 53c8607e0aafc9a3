// What each of the vertex shaders hands to surface.frag.
#include "scene/frame.glsl"

uniform vec4 u_color;  // the material's

invariant gl_Position;

out vec3 v_from_eye;  // which keeps more digits than the position would
out vec3 v_color;
#ifdef MASKED
out float v_alpha;
#endif
#ifndef FLAT
out vec3 v_normal;
#endif
#if defined(TEXTURED) || defined(MAP_IMAGES)
out vec2 v_uv;
#endif
#ifdef MAPS
out float v_maps_share;
#endif
#ifdef TEAM
out vec4 v_team;
#endif

// What changes little from one vertex to the next is found here, since a crowd has far more fragments than vertices.
#ifndef CLEAR_AIR
out vec4 v_haze;  // its colour and its share
#endif
#if !defined(CLEAR_AIR) || defined(VERTEX_SHADOW)
out float v_sunlit;
#endif

// The position and the normal are in world space; the normal may be of any length.
void emit(vec3 position, vec3 normal, vec2 uv, vec4 color) {
  v_from_eye = position - u_frame.eye;
  v_color = color.rgb * u_color.rgb;
#ifdef MASKED
  v_alpha = color.a * u_color.a;
#endif
  normal *= inversesqrt(max(dot(normal, normal), 1e-30));
#ifndef FLAT
  v_normal = normal;
#endif
#ifndef CLEAR_AIR
  v_haze = haze_at(position);
#endif
#if !defined(CLEAR_AIR) || defined(VERTEX_SHADOW)
  v_sunlit = sun_through_clouds(position);
#endif
#if defined(VERTEX_SHADOW) && defined(SHADOW) && defined(FLAT)
  v_sunlit *= sunlit_at_vertex(position, u_frame.toward_sun);
#elif defined(VERTEX_SHADOW) && defined(SHADOW)
  v_sunlit *= sunlit_at_vertex(position, normal);
#endif
#if defined(TEXTURED) || defined(MAP_IMAGES)
  v_uv = uv;
#endif
#ifdef MAPS
  v_maps_share = 1.0;
#endif
  gl_Position = to_clip(position);
}
