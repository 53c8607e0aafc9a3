// Plays a Zoetrope bake with three.js's own materials. docs/crowd-formats.md describes the files.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export const VAT_GLSL = /* glsl */ `
attribute vec2 vatTracks; // of the position and of the normal; negative where that never changes
attribute float vatShift; // for each instance, in clips; 0 if there is no such attribute

uniform sampler2D vatHigh, vatLow, vatNormals;
uniform vec2 vatTrackCounts, vatSteps;
uniform vec3 vatMin, vatSize;
uniform float vatPhase;
uniform bool vatLoops, vatSplits, vatHolds;

// Two rows, and how far from the first to the second.
vec3 vatRows(float steps) {
  float cycles = vatPhase + vatShift + (vatSplits || vatHolds ? 1e-5 : 0.0);
  float played = (vatLoops ? fract(cycles) : min(cycles, 1.0)) * steps;
  float rowsInStep = vatSplits ? 2.0 : 1.0;
  float row = floor(played) * rowsInStep;
  return vec3(row, min(row + 1.0, steps * rowsInStep), vatHolds ? 0.0 : fract(played));
}

vec3 vatBytes(sampler2D picture, float row, float track, float tracks) {
  int index = int(row) * int(tracks) + int(track);
  int width = textureSize(picture, 0).x;
  return 255.0 * texelFetch(picture, ivec2(index % width, index / width), 0).rgb;
}

vec3 vatCode(float row) {
  return 256.0 * vatBytes(vatHigh, row, vatTracks.x, vatTrackCounts.x) + vatBytes(vatLow, row, vatTracks.x, vatTrackCounts.x);
}

vec3 vatPosition(vec3 rest) {
  if (vatTracks.x < 0.0) return rest;
  vec3 rows = vatRows(vatSteps.x);
  return rest + vatMin + vatSize * mix(vatCode(rows.x), vatCode(rows.y), rows.z) / 65535.0;
}

vec3 vatUnfold(float row) {
  vec2 point = vatBytes(vatNormals, row, vatTracks.y, vatTrackCounts.y).xy / 127.0 - 1.0;
  float z = 1.0 - abs(point.x) - abs(point.y);
  return vec3(point + min(z, 0.0) * sign(point), z);
}

vec3 vatNormal(vec3 rest) {
  if (vatTracks.y < 0.0) return rest;
  vec3 rows = vatRows(vatSteps.y);
  return normalize(mix(vatUnfold(rows.x), vatUnfold(rows.y), rows.z));
}
`;

/** @param {URL | undefined} address */
async function loadData(address) {
  if (!address) return null;
  const texture = await new THREE.TextureLoader().loadAsync(address.href);
  return Object.assign(texture, { flipY: false, generateMipmaps: false, minFilter: THREE.NearestFilter });
}

/**
 * @param {URL} folder holds bake.json
 * @param {string | null} clipName the first clip if there is none of this name
 */
export async function loadBake(folder, clipName) {
  const manifest = await (await fetch(new URL('bake.json', folder))).json();
  const clip =
    manifest.clips.find((/** @type {{ name: string }} */ { name }) => name === clipName) ?? manifest.clips[0];
  const picture = async (/** @type {string} */ key) => ({
    value: await loadData(clip[key] && new URL(clip[key], folder)),
  });
  const uniforms = {
    vatHigh: await picture('positions_high'),
    vatLow: await picture('positions_low'),
    vatNormals: await picture('normals'),
    vatTrackCounts: { value: [manifest.position_tracks, manifest.normal_tracks] },
    vatSteps: { value: [clip.steps, clip.normal_steps] },
    vatMin: { value: clip.offset_min },
    vatSize: { value: clip.offset_size },
    vatLoops: { value: clip.loop },
    vatSplits: { value: clip.stepping === 'split' },
    vatHolds: { value: clip.stepping === 'hold' },
    vatPhase: { value: 0 },
  };

  const { scene } = await new GLTFLoader().loadAsync(new URL(manifest.mesh, folder).href);
  const meshes = /** @type {THREE.Mesh<THREE.BufferGeometry, THREE.Material>[]} */ (
    scene.getObjectsByProperty('isMesh', true)
  );
  for (const { geometry, material } of meshes) {
    geometry.setAttribute('vatTracks', geometry.getAttribute('uv1'));
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, uniforms);
      shader.vertexShader =
        VAT_GLSL +
        shader.vertexShader
          .replace('#include <beginnormal_vertex>', 'vec3 objectNormal = vatNormal(normal);')
          .replace('#include <begin_vertex>', 'vec3 transformed = vatPosition(position);');
    };
  }

  return {
    meshes,
    uniforms,
    bounds: new THREE.Box3(new THREE.Vector3(...clip.bounds_min), new THREE.Vector3(...clip.bounds_max)),
    /** @param {number} seconds */
    setTime: (seconds) => (uniforms.vatPhase.value = clip.duration > 0 ? seconds / clip.duration : 0),
  };
}
