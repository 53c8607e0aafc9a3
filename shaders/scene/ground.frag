// An endless level ground, found by where each pixel's ray meets it.
#include "scene/light.glsl"
#include "scene/shadow.glsl"
#include "scene/view.glsl"

in vec3 v_ray;

uniform vec3 u_ground;
uniform vec3 u_patches;
uniform float u_ground_y;
uniform float u_patch_size;
uniform sampler2D u_noise;

out vec4 o_color;

const float PATCHES_IN_NOISE = 8.0;

// Round zero. The texture has no smaller levels, so it fades out before it would sparkle.
float noise(vec2 at) {
  vec2 footprint = fwidth(at);
  float sharpness = clamp(1.2 - 2.0 * (footprint.x + footprint.y), 0.0, 1.0);
  return (textureLod(u_noise, at / PATCHES_IN_NOISE, 0.0).r - 0.5) * sharpness;
}

void main() {
  vec3 from_eye = v_ray * ((u_ground_y - u_eye.y) / min(v_ray.y, -1e-5));
  vec3 point = u_eye + from_eye;

  vec2 at = point.xz / u_patch_size;
  float mottle = 2.0 * noise(at) + 1.1 * noise(mat2(7.3, 4.1, -4.1, 7.3) * at);
  vec3 color = mix(u_ground, u_patches, clamp(0.5 + mottle, 0.0, 1.0));

  float sunlit = sunlit_at(point);
  color *= light_on(vec3(0.0, 1.0, 0.0), sunlit) * (0.85 + 0.15 * sunlit);
  o_color = vec4(to_display(mix(color, u_horizon, haze_over(from_eye))), 1.0);
}
