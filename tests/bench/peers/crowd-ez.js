// @three.ez/instanced-mesh with its culling and detail levels on, posing only the characters in view.
// `error` is the picture error to tune its LOD distances to, and `simplify` is `positions` or `attributes`.
// `tuning` is what an earlier round found.
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { MeshoptSimplifier } from 'meshoptimizer';
import * as THREE from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

import { oneSkin } from './crowd-one-skin.js';
import { count, fov, places, wander } from './crowd-scene.js';
import { clip, gltf, readPicture, renderer, run, scene } from './crowd-three-stage.js';
import { pictureError } from './picture-error.js';
import { query } from './timing.js';

const source = oneSkin(gltf.scene);
const geometry = mergeVertices(source.geometry);
const box = new THREE.Box3().setFromObject(gltf.scene, true);
geometry.boundingSphere = box.getBoundingSphere(new THREE.Sphere());
const crowd = new InstancedMesh2(geometry, source.material, { capacity: count, renderer });
crowd.initSkeleton(source.skeleton, false);
crowd.addInstances(count, (character, i) => character.position.set(...places[i].position));

// Half the triangles each, from the distance at which their error is one pixel.
await MeshoptSimplifier.ready;
const rest = Float32Array.from(
  Array.from({ length: geometry.attributes.position.count }, (_, i) =>
    Object.assign(source, { geometry }).getVertexPosition(i, new THREE.Vector3()).toArray(),
  ).flat(),
);
const extras = ['normal', 'uv', 'color'].map((name) => geometry.attributes[name]).filter(Boolean);
const weights = extras.flatMap(({ itemSize }) => Array(itemSize).fill(0.25));
const attributes = Float32Array.from(
  Array.from({ length: rest.length / 3 }, (_, v) =>
    extras.flatMap((extra) => Array.from({ length: extra.itemSize }, (_, c) => extra.getComponent(v, c))),
  ).flat(),
);
const all = Uint32Array.from(geometry.index.array);
const simplify = (...goal) =>
  query.get('simplify') === 'attributes'
    ? MeshoptSimplifier.simplifyWithAttributes(all, rest, 3, attributes, weights.length, weights, null, ...goal)
    : MeshoptSimplifier.simplify(all, rest, 3, ...goal);
const focal = 360 / Math.tan(fov / 2);
const distances = [0];
for (let wanted = geometry.index.count / 2; wanted >= 60; wanted /= 2) {
  const [indices, error] = simplify(3 * Math.floor(wanted / 3), 0.5, ['Permissive', 'Prune']);
  if (indices.length === 0) break;
  distances.push(Math.max(1.01 * distances.at(-1) + 1e-6, error * MeshoptSimplifier.getScale(rest, 3) * focal));
  crowd.addLOD(
    geometry.clone().setIndex(new THREE.BufferAttribute(indices, 1)),
    source.material.clone(),
    distances.at(-1),
  );
}

// Cheaper than an AnimationMixer, which blends.
const players = (clip ? [clip] : gltf.animations).map(({ duration, tracks }) => ({
  duration,
  tracks: tracks.map((track) => [THREE.PropertyBinding.create(gltf.scene, track.name), track.createInterpolant()]),
}));
let now = 0;
crowd.onFrustumEnter = (index) => {
  const { choice, phase } = places[index];
  const { duration, tracks } = players[Math.floor(choice * players.length)];
  const time = (now + phase * duration) % duration || 0;
  for (const [binding, interpolant] of tracks) binding.setValue(interpolant.evaluate(time), 0);
  gltf.scene.updateMatrixWorld();
  crowd.setBonesAt(index, false);
  return true;
};

function update(time) {
  now = time;
  if (clip) return;
  crowd.updateInstances((character, i) => {
    const { heading, x, z } = wander(i, time);
    character.position.set(x, 0, z);
    character.quaternion.setFromAxisAngle(THREE.Object3D.DEFAULT_UP, heading);
  });
}
update(0);
crowd.frustumCulled = false; // As a whole; each instance is still culled.
scene.add(crowd);

function allowPixels(pixels) {
  crowd.LODinfo.render.levels.forEach((level, i) => (level.distance = (distances[i] / pixels) ** 2));
}

function pictureAt(pixels) {
  allowPixels(pixels);
  return readPicture();
}

/** Ends on the side of the larger error, which is the faster one. */
function tune() {
  const full = pictureAt(1e-6);
  let [fine, coarse] = [0.25, 16];
  for (let round = 0; round < 7; round++) {
    const middle = Math.sqrt(fine * coarse);
    [fine, coarse] =
      pictureError(pictureAt(middle), full) < Number(query.get('error')) ? [middle, coarse] : [fine, middle];
  }
  return { pixels: coarse, error: pictureError(pictureAt(coarse), full) };
}

const tuning = JSON.parse(query.get('tuning')) ?? tune();
allowPixels(tuning.pixels);
run(update, { error: tuning.error, tuning });
