// Twenty-five instances of a bake. The address names it: ?bake=FOLDER/&clip=NAME
import * as THREE from 'three';

import { loadBake } from './vat.js';

const SIDE = 5;
const query = new URLSearchParams(location.search);
const bake = await loadBake(new URL(query.get('bake') ?? '../../build/bake/', location.href), query.get('clip'));
const size = bake.bounds.getSize(new THREE.Vector3()).length();

const scene = new THREE.Scene().add(new THREE.HemisphereLight(0xffffff, 0x554444, 3));
scene.background = new THREE.Color(0x33384a);
const shifts = new THREE.InstancedBufferAttribute(
  Float32Array.from({ length: SIDE ** 2 }, (_, i) => (i * 0.618) % 1),
  1,
);
for (const { geometry, material } of bake.meshes) {
  const crowd = new THREE.InstancedMesh(geometry.clone().setAttribute('vatShift', shifts), material, SIDE ** 2);
  for (let i = 0; i < crowd.count; i++) {
    const square = new THREE.Vector3(i % SIDE, 0, Math.floor(i / SIDE)).sub({
      x: (SIDE - 1) / 2,
      y: 0,
      z: (SIDE - 1) / 2,
    });
    crowd.setMatrixAt(i, new THREE.Matrix4().setPosition(square.multiplyScalar(size)));
  }
  crowd.frustumCulled = false; // three.js knows only the rest pose.
  scene.add(crowd);
}

const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight, size / 10, size * 30);
camera.position.set(2 * size, 3 * size, 6 * size);
camera.lookAt(0, 0, 0);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
renderer.setAnimationLoop((milliseconds) => {
  bake.setTime(milliseconds / 1000);
  renderer.render(scene, camera);
});
Object.assign(window, { example: { renderer, bake } });
