// A mesh that does not move: a landscape.
#include "crowd/surface_out.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;

uniform vec4 u_place;  // position and scale

void main() { emit(u_place.xyz + a_position * u_place.w, a_normal, a_uv, a_color); }
