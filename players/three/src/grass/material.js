// Zoetrope's own vertex shaders for blades and flowers, under three.js's lights, shadows, fog and tone mapping.
import * as THREE from 'three';

/** In place of scene/shadow.glsl. A plant asks once, before it is lit, so this also brings in the other lights. */
const SHADOW = /* glsl */ `
vec3 plant_point;

float sunlit_at(vec3 point) {
  plant_point = point;
  vec3 in_view = (viewMatrix * vec4(point, 1.0)).xyz;
  vec3 others = vec3(0.0);
  IncidentLight light;
#if NUM_DIR_LIGHTS > 1
  for (int i = 1; i < NUM_DIR_LIGHTS; i++) others += directionalLights[i].color;
#endif
#if NUM_POINT_LIGHTS > 0
  for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
    getPointLightInfo(pointLights[i], in_view, light);
    others += light.color;
  }
#endif
#if NUM_SPOT_LIGHTS > 0
  for (int i = 0; i < NUM_SPOT_LIGHTS; i++) {
    getSpotLightInfo(spotLights[i], in_view, light);
    others += light.color;
  }
#endif
  u_frame.from_above += 0.7 * RECIPROCAL_PI * others;

#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  DirectionalLightShadow shadow = directionalLightShadows[0];
  if (receiveShadow) {
    return getShadow(directionalShadowMap[0], shadow.shadowMapSize, shadow.shadowIntensity, shadow.shadowBias, shadow.shadowRadius,
                     directionalShadowMatrix[0] * vec4(point, 1.0));
  }
#endif
  return 1.0;
}

float sunlit_at(vec3 point, vec3 normal) { return sunlit_at(point); }
`;

/** A matte surface of three.js gives back 1 / pi of a light's colour. */
const MAIN = /* glsl */ `
uniform vec4 u_wind, u_gust_axes, u_cloud_place; // u_wind is its direction, its strength and the phase of the sway
uniform vec3 u_environment;
uniform vec2 u_gust_origin;

void main() {
  u_frame.clip_from_world = projectionMatrix * viewMatrix;
  u_frame.eye = cameraPosition;
  u_frame.orthographic = float(isOrthographic);
  u_frame.forward = -vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z);
  u_frame.exposure = u_frame.linear_output = 1.0;
  u_frame.haze_density = 0.0;
  u_frame.horizon = u_frame.sun = vec3(0.0);
  u_frame.toward_sun = vec3(0.0, 1.0, 0.0);
  u_frame.from_above = u_environment + RECIPROCAL_PI * ambientLightColor;
#if NUM_DIR_LIGHTS > 0
  u_frame.toward_sun = directionalLights[0].direction * mat3(viewMatrix);
  u_frame.sun = RECIPROCAL_PI * directionalLights[0].color;
#endif
#if NUM_HEMI_LIGHTS > 0
  for (int i = 0; i < NUM_HEMI_LIGHTS; i++) u_frame.from_above += RECIPROCAL_PI * hemisphereLights[i].skyColor;
#endif
  u_frame.wind_direction = u_wind.xy;
  u_frame.wind = u_wind.z;
  u_frame.sway_phase = u_wind.w;
  u_frame.gust_axes = u_gust_axes;
  u_frame.gust_origin = u_gust_origin;
  u_frame.cloud_place = u_cloud_place;
  u_frame.cloud_cover = u_cloud_place.w;
  u_frame.cloud_darkness = 0.68;
  grow_plant();

  vec4 mvPosition = viewMatrix * vec4(plant_point, 1.0);
  #include <fog_vertex>
  #include <logdepthbuf_vertex>
}
`;

const FRAGMENT = /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
centroid in vec3 v_color;

void main() {
  #include <logdepthbuf_fragment>
  gl_FragColor = vec4(v_color, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #include <fog_fragment>
}
`;

/**
 * @param {Record<string, string>} glsl Zoetrope's shader files
 * @param {string} file
 * @param {Record<string, boolean>} defines
 * @param {Record<string, THREE.IUniform>} uniforms
 */
export function plantMaterial(glsl, file, defines, uniforms) {
  /** @type {Record<string, string>} */
  const files = {
    ...glsl,
    'scene/block.glsl': glsl['scene/block.glsl'].replace('layout(std140) uniform', 'struct'),
    'scene/shadow.glsl': SHADOW,
  };
  const included = new Set();
  /** @type {(name: string) => string} */
  const expand = (name) =>
    included.has(name)
      ? ''
      : included.add(name) && files[name].replace(/^#include "(.*)"/gm, (_, other) => expand(other));
  // The chunks of lights and shadows are made for fragment shaders, which have derivatives.
  const vertexShader = `
#define dFdx(value) (0.0 * (value))
#define dFdy(value) (0.0 * (value))
#include <common>
#include <packing>
#include <lights_pars_begin>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
${THREE.ShaderChunk.shadowmap_pars_fragment.replaceAll('gl_FragCoord', 'vec4(0.5)').replaceAll('varying', '')}
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
${expand(file).replace('void main()', 'void grow_plant()').replace('invariant gl_Position;', '')}
${MAIN}`;
  return new THREE.ShaderMaterial({
    vertexShader,
    fragmentShader: FRAGMENT,
    defines: { SHADOW: true, TRAIL: true, ...defines },
    uniforms: { ...THREE.UniformsUtils.merge([THREE.UniformsLib.lights, THREE.UniformsLib.fog]), ...uniforms },
    lights: true,
    fog: true,
    side: THREE.DoubleSide,
  });
}
