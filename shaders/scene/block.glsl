// The one uniform block of a frame, as scene::Frame::set_uniforms fills it. Colours are linear.
layout(std140) uniform SceneFrame {
  mat4 clip_from_world;
  vec3 eye;
  float orthographic;  // 0 or 1
  vec3 forward;
  float haze_density;
  vec3 toward_sun;
  float exposure;
  vec3 sun;
  float linear_output;  // 0 or 1
  vec3 from_above;      // ambient light on what faces up...
  float cloud_cover;
  vec3 from_below;  // ...and down
  float cloud_darkness;
  vec3 zenith;
  float wind;
  vec3 horizon;
  float sway_phase;
  vec4 cloud_place;  // the noise's coordinates at the origin, and their change over a metre
  vec4 gust_axes;
  vec2 gust_origin;
  vec2 wind_direction;
} u_frame;
