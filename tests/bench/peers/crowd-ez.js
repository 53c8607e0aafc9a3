// @three.ez/instanced-mesh with its culling and detail levels on, posing only the characters in view.
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { MeshoptSimplifier } from 'meshoptimizer';
import * as THREE from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

import { oneSkin } from './crowd-one-skin.js';
import { count, fov, places } from './crowd-scene.js';
import { clip, gltf, renderer, run, scene } from './crowd-three-stage.js';

const source = oneSkin(gltf.scene);
const geometry = mergeVertices(source.geometry);
const box = new THREE.Box3().setFromObject(gltf.scene, true);
geometry.boundingSphere = box.getBoundingSphere(new THREE.Sphere());
const crowd = new InstancedMesh2(geometry, source.material, { capacity: count, renderer });
crowd.initSkeleton(source.skeleton, false);
crowd.addInstances(count, (character, i) => character.position.set(...places[i].position));

// Levels as ours are chosen: half the triangles each, from the distance at which their error is one pixel.
await MeshoptSimplifier.ready;
const rest = Float32Array.from(
  Array.from({ length: geometry.attributes.position.count }, (_, i) =>
    Object.assign(source, { geometry }).getVertexPosition(i, new THREE.Vector3()).toArray(),
  ).flat(),
);
const focal = 360 / Math.tan(fov / 2);
let nearest = 0;
for (let wanted = geometry.index.count / 2; wanted >= 100; wanted /= 2) {
  const [indices, error] = MeshoptSimplifier.simplify(
    Uint32Array.from(geometry.index.array),
    rest,
    3,
    3 * Math.floor(wanted / 3),
    0.2,
    ['Permissive'],
  );
  nearest = Math.max(1.01 * nearest + 1e-6, error * MeshoptSimplifier.getScale(rest, 3) * focal);
  crowd.addLOD(geometry.clone().setIndex(new THREE.BufferAttribute(indices, 1)), source.material.clone(), nearest);
}

const mixer = new THREE.AnimationMixer(gltf.scene);
mixer.clipAction(clip).play();
let now = 0;
crowd.onFrustumEnter = (index) => {
  mixer.setTime(now + places[index].phase * clip.duration);
  gltf.scene.updateMatrixWorld();
  crowd.setBonesAt(index, false);
  return true;
};
crowd.frustumCulled = false; // As a whole; each instance is still culled.
scene.add(crowd);
run((time) => (now = time));
