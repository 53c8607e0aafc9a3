// A simulation whose topology changes has a mesh for each frame, so its vertices only need unpacking.
#include "crowd/quaternion.glsl"
#include "crowd/surface_out.glsl"

layout(location = 0) in uvec4 a_vertex;  // x, y and z in the frame's units, and an octahedral normal in two bytes
layout(location = 1) in vec4 a_color;    // sRGB
layout(location = 2) in vec2 a_uv;

// For each copy.
layout(location = 3) in vec4 a_place;  // of the frame's origin, and the size of its unit
layout(location = 4) in vec4 a_facing;
layout(location = 5) in vec4 a_tint;
layout(location = 6) in vec4 a_team_color;

uniform ivec2 u_has;  // colours, and texture coordinates

void main() {
  vec2 folded = vec2(a_vertex.w & 255u, a_vertex.w >> 8u) / 127.0 - 1.0;
  float z = 1.0 - abs(folded.x) - abs(folded.y);
  vec3 normal = vec3(folded + min(z, 0.0) * sign(folded), z);

  vec4 color = u_has.x == 1 ? a_color : vec4(1.0);
  color.rgb = mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb));
  color.rgb *= a_tint.rgb * (255.0 / 127.0);
  emit(a_place.xyz + rotate(a_facing, vec3(a_vertex.xyz) * a_place.w), rotate(a_facing, normal),
       u_has.y == 1 ? a_uv : vec2(0.0), color);
#ifdef TEAM
  v_team = a_team_color;
#endif
}
