// A far character as one point: picks the impostor for the side it is seen from and the moment of its clip.
#include "crowd/character.glsl"
#include "crowd/clips.glsl"
#include "crowd/impostor.glsl"
#include "scene/frame.glsl"

uniform mat3 u_view_from_world;
uniform float u_focal_px;
uniform vec4 u_viewport;
uniform float u_setback;  // in radii; in a shadow map, it keeps the flat picture from shadowing its own mesh

flat out vec3 v_impostor;   // its middle in the atlas, and its layer
flat out vec4 v_mapping;  // the middle on screen, and the impostor's x axis there in texels a pixel
flat out vec3 v_tint;
flat out vec3 v_sun;  // toward the sun and the sky, in the impostor's own axes
flat out vec3 v_sky;
flat out vec4 v_haze;  // its colour and its share

invariant gl_Position;

vec2 impostor_middle(vec3 toward_eye, float phase) {
  int heading = int(round(atan(toward_eye.x, toward_eye.z) / VIEW_STEP) + float(HEADINGS)) % HEADINGS;
  int elevation = clamp(int(round((asin(toward_eye.y) - LOWEST_ELEVATION) / VIEW_STEP)), 0, ELEVATIONS - 1);
  int moment = min(int(phase * float(MOMENTS)), MOMENTS - 1);
  int cell = (moment * ELEVATIONS + elevation) * HEADINGS + heading;
  return (vec2(cell % IMPOSTOR_COLUMNS, cell / IMPOSTOR_COLUMNS) + 0.5) * float(IMPOSTOR_SIDE);
}

void main() {
  Character character = character_now();
  bool early = character.fading > 0.5;
  int clip_index = early ? character.clips.y : character.clips.x;
  Clip clip = u_clips[clip_index];
  vec3 centre = character.position + rotate(character.facing, clip.sphere.xyz * character.scale);

  // The impostor's axes in the world: z toward the eye, and y as near to the character's up as that allows.
  vec3 sight = sight_to(centre);
  vec3 z = -normalize(sight);
  vec3 x = normalize(cross(rotate(character.facing, vec3(0.0, 1.0, 0.0)), z) + vec3(1e-6, 0.0, 0.0));
  mat3 axes = mat3(x, cross(z, x), z);
  // It is lit as a whole, by the light just outside its own shadow.
  float radius = clip.sphere.w * character.scale;
  v_sun = u_frame.toward_sun * axes * sunlight_at(centre + u_frame.toward_sun * radius);
  v_sky = vec3(0.0, 1.0, 0.0) * axes;
  v_tint = character.tint;

  vec3 toward_eye = rotate(vec4(-character.facing.xyz, character.facing.w), z);
  float phase = phase_of(clip, early ? character.cycles.y : character.cycles.x);
  v_impostor = vec3(impostor_middle(clamp(toward_eye, -1.0, 1.0), phase), clip_index);
  float glow = sunward(-z);
  v_haze = vec4(air_color(glow), haze_before(sight, glow));

  // Away from the middle of the picture, perspective draws things larger by this much in area.
  vec4 clip_position = to_clip(centre - z * (u_setback * radius));
  float stretch = u_frame.orthographic > 0.0 ? 1.0 : sqrt(length(sight) / abs(clip_position.w));
  float side_px = 2.0 * radius * u_focal_px * stretch / abs(clip_position.w);
  vec2 on_screen = clip_position.xy / clip_position.w;
  v_mapping.xy = u_viewport.xy + (0.5 + 0.5 * on_screen) * u_viewport.zw;
  v_mapping.zw = normalize((u_view_from_world * x).xy) * float(IMPOSTOR_SIDE) / side_px;

  // A point vanishes once its middle leaves the picture, so the middle of one that straddles the edge is held in.
  if (all(lessThan(abs(on_screen), 1.0 + side_px / u_viewport.zw))) {
    clip_position.xy = clamp(on_screen, -0.9999, 0.9999) * clip_position.w;
  }
  gl_Position = clip_position;
  gl_PointSize = max(side_px, 1.0);
}
