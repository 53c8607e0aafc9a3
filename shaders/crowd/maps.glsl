// glTF's metallic-roughness material, under the scene's sun and its two-colour sky.
#include "scene/frame.glsl"

uniform sampler2D u_normal_map;
uniform sampler2D u_metallic_roughness_map;
uniform sampler2D u_occlusion_map;
uniform sampler2D u_emission_map;
uniform float u_normal_scale;
uniform float u_metallic;
uniform float u_roughness;
uniform float u_occlusion_strength;
uniform vec3 u_emission;

// The map's axes follow from how position and texture coordinates change across the screen, so a bake needs no
// tangents. Green points toward the top of the image, where v is least.
vec3 mapped_normal(vec3 normal, vec3 point, vec2 uv) {
  vec3 across = cross(dFdy(point), normal);
  vec3 up = cross(normal, dFdx(point));
  float facing = dot(dFdx(point), across) < 0.0 ? -1.0 : 1.0;
  vec3 along_u = across * dFdx(uv.x) + up * dFdy(uv.x);
  vec3 along_v = across * dFdx(uv.y) + up * dFdy(uv.y);
  vec3 texel = texture(u_normal_map, uv).xyz * 2.0 - 1.0;
  vec3 tilt = texel.x * along_u / max(length(along_u), 1e-30) - texel.y * along_v / max(length(along_v), 1e-30);
  return normalize(normal * max(texel.z, 1e-3) + tilt * facing * u_normal_scale);
}

// GGX with Smith's masking, times pi, since the scene's light is what a white matte surface returns.
float highlight(vec3 normal, vec3 to_eye, float roughness) {
  float alpha = max(roughness * roughness, 0.01);
  float to_half = dot(normal, normalize(to_eye + u_frame.toward_sun));
  float lit = max(dot(normal, u_frame.toward_sun), 0.0);
  float facing = max(dot(normal, to_eye), 1e-3);
  float spread = alpha / (to_half * to_half * (alpha * alpha - 1.0) + 1.0);
  return spread * spread * lit * 0.5 / mix(2.0 * lit * facing, lit + facing, alpha);
}

struct Finish {
  highp vec3 normal;
  highp float metallic;
  highp float roughness;
  highp float open;  // to the sky
  highp vec3 emission;
};

Finish mapped_finish(vec3 normal, vec3 point, vec2 uv) {
  vec3 texel = texture(u_metallic_roughness_map, uv).rgb;
  return Finish(mapped_normal(normal, point, uv), texel.b * u_metallic, texel.g * u_roughness,
                mix(1.0, texture(u_occlusion_map, uv).r, u_occlusion_strength),
                u_emission * texture(u_emission_map, uv).rgb);
}

vec3 shiny_light(vec3 albedo, Finish finish, vec3 to_eye, float sunlit) {
  vec3 normal = finish.normal;
  float metallic = finish.metallic;
  float roughness = finish.roughness;
  float open = finish.open;

  vec3 head_on = mix(vec3(0.04), albedo, metallic);
  float grazing = pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 5.0);
  vec3 reflectance = mix(head_on, max(vec3(1.0 - roughness), head_on), grazing);
  vec3 mirrored = mix(reflect(-to_eye, normal), normal, roughness * roughness);

  vec3 diffuse = light_from(normal.y, 0.0) * open + u_frame.sun * (sunlit * max(dot(normal, u_frame.toward_sun), 0.0));
  vec3 specular = reflectance * light_from(mirrored.y, 0.0) * open + head_on * u_frame.sun * (sunlit * highlight(normal, to_eye, roughness));
  return albedo * (1.0 - metallic) * diffuse + specular + finish.emission;
}
