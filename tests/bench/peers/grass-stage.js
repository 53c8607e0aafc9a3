// The camera, flat ground and flat sky of the meadows in three.js.
import * as THREE from 'three';

import { query, timeFrames } from './timing.js';

export const isMask = query.has('mask');
export const scene = new THREE.Scene();
export const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(0.75), 1280 / 720, 0.1, 900);
camera.position.set(0, 1.45 + 5 * Math.sin(0.1), 5 * Math.cos(0.1));
camera.lookAt(0, 1.45, 0);

const soil = new THREE.MeshBasicMaterial({ color: isMask ? 0 : 0x1c3010 });
const ground = new THREE.Mesh(new THREE.PlaneGeometry(1200, 1200).rotateX(-Math.PI / 2), soil);
ground.renderOrder = 1;
scene.add(ground);
scene.background = new THREE.Color(isMask ? 0 : 0xb8c4d4);

const renderer = new THREE.WebGLRenderer({ antialias: false, preserveDrawingBuffer: true });
renderer.setSize(1280, 720);
document.body.append(renderer.domElement);

export function run(advance) {
  scene.updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;
  let before = 0;
  timeFrames(renderer.getContext(), (seconds) => {
    advance(seconds, seconds - before);
    before = seconds;
    renderer.render(scene, camera);
    return { triangles: renderer.info.render.triangles };
  });
}
