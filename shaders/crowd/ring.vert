// A ring round the feet of a highlighted character.
#include "crowd/quaternion.glsl"
#include "scene/frame.glsl"

layout(location = 0) in vec3 a_way;    // outward along x and z, and 0 on the inner edge or 1 on the outer
layout(location = 1) in vec4 a_place;  // the middle, and the radius
layout(location = 2) in vec4 a_facing;
layout(location = 3) in vec4 a_color;

uniform float u_focal_px;

centroid out vec3 v_color;

void main() {
  const float LEAST_WIDTH_PX = 1.5;
  const float LIFT = 0.4;  // in radii
  vec3 outward = rotate(a_facing, vec3(a_way.x, 0.0, a_way.y));
  vec3 sight = normalize(sight_to(a_place.xyz));

  // Seen from the side, the near and far parts of a ring are foreshortened, so they are made wider.
  float shortening = max(length(cross(outward, sight)), 0.25);
  float width = max(0.14 * a_place.w, LEAST_WIDTH_PX * to_clip(a_place.xyz).w / (u_focal_px * shortening));
  vec3 point = a_place.xyz + outward * (a_place.w + min(width, a_place.w) * (a_way.z - 0.5));

  // It moves toward the eye, which keeps its place on the screen and lifts it out of a slope.
  gl_Position = to_clip(point - normalize(sight_to(point)) * LIFT * a_place.w);
  v_color = expose(a_color.rgb);
}
