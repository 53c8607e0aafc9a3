// What the three.js peers share. Lambert is three.js's cheapest lit material, and the nearest to ours.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import * as crowd from './crowd-scene.js';
import { timeFrames } from './timing.js';

export const gltf = await new GLTFLoader().loadAsync(crowd.input);
export const clip = THREE.AnimationClip.findByName(gltf.animations, crowd.clipName);
export const cheapMaterial = ({ map, color, side, flatShading }) =>
  new THREE.MeshLambertMaterial({ map, color, side, flatShading });
gltf.scene.traverse((mesh) => mesh.isMesh && (mesh.material = cheapMaterial(mesh.material)));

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

export function readPicture() {
  // Twice, since three.ez draws a LOD's first frame with the instances of the frame before.
  for (let i = 0; i < 2; i++) renderer.render(scene, camera);
  const [gl, bytes] = [renderer.getContext(), new Uint8Array(1280 * 720 * 4)];
  gl.readPixels(0, 0, 1280, 720, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes;
}

export function run(update, figures = {}) {
  timeFrames(renderer.getContext(), (time, step) => {
    update(time, step);
    renderer.render(scene, camera);
    return { triangles: renderer.info.render.triangles, ...figures };
  });
}
