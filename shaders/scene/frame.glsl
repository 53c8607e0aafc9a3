// The one include of a 3D shader: camera, sun, shadow, cloud, haze and tone mapping. A matte surface is
//
//   o_color = vec4(seen(albedo * light_on(normal, sunlight_at(point, normal)), point), 1.0);
//
// Switches:  SHADOW       the frame has a shadow map
//            ONE_CASCADE  and uses only one cascade of it
//            CLEAR_AIR    it has neither clouds nor haze
//            DEPTH_ONLY   every colour is white, which lets the compiler drop all shading
#include "scene/clouds.glsl"
#include "scene/light.glsl"
#ifdef SHADOW
#include "scene/shadow.glsl"
#endif

vec4 to_clip(vec3 point) { return u_frame.clip_from_world * vec4(point, 1.0); }

// The line of sight to a point, as long as its distance. An orthographic camera's are parallel.
vec3 sight_to(vec3 point) {
  vec3 from_eye = point - u_frame.eye;
  return u_frame.orthographic > 0.0 ? u_frame.forward * max(dot(from_eye, u_frame.forward), 1e-3) : from_eye;
}

float sun_through_clouds(vec3 point) {
#ifdef CLEAR_AIR
  return 1.0;
#else
  return cloud_light(point);
#endif
}

// The share of sunlight that clouds and casters let through to a surface...
float sunlight_at(vec3 point, vec3 normal) {
#ifdef SHADOW
  return sun_through_clouds(point) * sunlit_at(point, normal);
#else
  return sun_through_clouds(point);
#endif
}

// ...and to a point in the air.
float sunlight_at(vec3 point) {
#ifdef SHADOW
  return sun_through_clouds(point) * sunlit_at(point);
#else
  return sun_through_clouds(point);
#endif
}

// 1 when looking into the sun, falling to 0 with one's back to it.
float sunward(vec3 direction) {
  float away = 1.0 - dot(direction, u_frame.toward_sun);
  return 1.0 / (1.0 + away * (11.0 + 10.0 * away));
}

// The air glows toward the sun. The sky, the mountains and the haze share its colour.
vec3 air_color(float glow) { return u_frame.horizon * (0.9 - 0.35 * glow) + u_frame.sun * (0.4 * glow); }

// `rise` is the sine of the angle above the horizon.
vec3 clear_sky(float rise, float glow) {
  return mix(u_frame.zenith, air_color(glow), exp(-max(rise, 0.0) * 9.5 / (1.0 + 5.0 * glow)));
}

// How much haze lies along a line of sight, with the glare that a low sun adds to it.
float haze_before(vec3 sight, float glow) {
  float haze = haze_over(sight);
  return mix(haze, sqrt(haze), 0.15 + 0.55 * glow);
}

// The haze before a point: its colour and its share.
vec4 haze_at(vec3 point) {
  vec3 sight = sight_to(point);
  float glow = sunward(normalize(sight));
  return vec4(air_color(glow), haze_before(sight, glow));
}

// From linear light to the frame's colour space. For a display, bright colours roll off toward white.
vec3 expose(vec3 light) {
#ifdef DEPTH_ONLY
  return vec3(1.0);
#else
  const float KNEE = 0.6;
  vec3 color = light * u_frame.exposure;
  vec3 over = max(color - KNEE, 0.0);
  vec3 display = to_display(min(color, KNEE) + over / (1.0 + over * (1.0 / (1.05 - KNEE))));
  return u_frame.linear_output > 0.0 ? color : display;
#endif
}

// What to write for the light that leaves a point: through the haze, and exposed.
vec3 seen(vec3 light, vec3 point) {
#ifndef CLEAR_AIR
  vec4 haze = haze_at(point);
  light = mix(light, haze.rgb, haze.a);
#endif
  return expose(light);
}

// From a lull at 0 to the heart of a gust at 1.
float gust_at(vec2 at) {
  float noise = value_noise(u_frame.gust_origin + vec2(dot(at, u_frame.gust_axes.xy), dot(at, u_frame.gust_axes.zw)));
  return noise * noise;
}
