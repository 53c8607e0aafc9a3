// glTF as three.js poses it, for checking our own poses against.
import assert from 'node:assert/strict';
import path from 'node:path';
import { readFileSync } from 'node:fs';

import { AnimationMixer, Box3, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { runDemo, scratch } from './native.js';

globalThis.ProgressEvent ??= class extends Event {};

/** Loads without materials, which need a browser. */
export function loadWithThree(file) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.manager.setURLModifier((uri) =>
    uri.startsWith('data:')
      ? uri
      : `data:;base64,${readFileSync(path.join(path.dirname(file), decodeURIComponent(uri))).toString('base64')}`,
  );
  loader.register((parser) => ({
    name: 'no materials',
    beforeRoot() {
      for (const mesh of parser.json.meshes ?? []) for (const primitive of mesh.primitives) delete primitive.material;
    },
  }));
  return loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
}

/** Every vertex in world space, with meshes depth first. Without a clip, the rest pose. */
export function poseWithThree(gltf, clip, time) {
  const mixer = new AnimationMixer(gltf.scene);
  if (gltf.animations[clip]) mixer.clipAction(gltf.animations[clip]).play();
  mixer.setTime(time);
  gltf.scene.updateMatrixWorld(true);
  const points = [];
  gltf.scene.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i++) {
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld));
    }
  });
  mixer.stopAllAction();
  return points;
}

export function readObj(text) {
  const rows = (tag) =>
    [...text.matchAll(new RegExp(`^${tag} (.*)$`, 'gm'))].map((row) => row[1].split(' ').map(Number));
  return { points: rows('v').map((xyz) => new Vector3(...xyz)), faces: rows('f') };
}

const poseFile = path.join(scratch(), 'pose.obj');

/** What `zoetrope-crowd --export-pose` writes. */
export function exportPose(input, ...args) {
  runDemo('crowd', [input, '--count', 1, '--size', '16x16', ...args, '--export-pose', poseFile]);
  return readObj(readFileSync(poseFile, 'utf8'));
}

export const diagonalOf = (points) => new Box3().setFromPoints(points).getSize(new Vector3()).length();

/** The largest distance between points of the same index. */
export function largestGap(a, b) {
  assert.equal(a.length, b.length);
  return a.reduce((worst, point, i) => Math.max(worst, point.distanceTo(b[i])), 0);
}

/** The largest distance from a point of either set to the nearest of the other. */
export function cloudGap(a, b) {
  const nearest = (point, others) =>
    others.reduce((best, other) => Math.min(best, point.distanceToSquared(other)), Infinity);
  const oneWay = (from, to) => from.reduce((worst, point) => Math.max(worst, nearest(point, to)), 0);
  return Math.sqrt(Math.max(oneWay(a, b), oneWay(b, a)));
}
