// What the two three.js peers share. Lambert is three.js's cheapest lit material, and the nearest to ours.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import * as crowd from './crowd-scene.js';
import { timeFrames } from './timing.js';

export const gltf = await new GLTFLoader().loadAsync(crowd.input);
export const clip = THREE.AnimationClip.findByName(gltf.animations, crowd.clipName);
gltf.scene.traverse((mesh) => {
  if (!mesh.isMesh) return;
  const { map, color, side, flatShading } = mesh.material;
  mesh.material = new THREE.MeshLambertMaterial({ map, color, side, flatShading });
});

export const renderer = new THREE.WebGLRenderer({ antialias: false, preserveDrawingBuffer: true });
renderer.setSize(1280, 720);
renderer.setClearColor(new THREE.Color().setRGB(...crowd.backdrop, THREE.SRGBColorSpace));
document.body.append(renderer.domElement);

const sun = new THREE.DirectionalLight(0xffffff, 2.4);
sun.position.set(...crowd.towardSun);
export const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xa0acc0, 0x7c7c6c, Math.PI));
export const camera = new THREE.PerspectiveCamera(
  THREE.MathUtils.radToDeg(crowd.fov),
  1280 / 720,
  crowd.near,
  crowd.far,
);
camera.position.set(...crowd.eye);
camera.lookAt(...crowd.target);

export function run(update, figures = {}) {
  timeFrames(renderer.getContext(), (time, step) => {
    update(time, step);
    renderer.render(scene, camera);
    return { triangles: renderer.info.render.triangles, ...figures };
  });
}
