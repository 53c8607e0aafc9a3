// What three.test.js draws with: a bake in zoetrope-three, beside its source in three.js's own skinning.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Crowd, Grass, loadBake } from 'zoetrope-three';

export { Crowd, Grass, loadBake, THREE };
export const SIDE = 256;
/** webgpu.html has that build of three.js, and `?webgl` asks for its WebGL 2 back end. */
export const renderer = THREE.WebGPURenderer
  ? await new THREE.WebGPURenderer({ alpha: true, forceWebGL: location.search === '?webgl' }).init()
  : new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(SIDE, SIDE);

export function cameraOn({ center, radius }, distance = 3) {
  const camera = new THREE.PerspectiveCamera(35, 1, radius / 10, radius * (distance + 100));
  camera.position
    .set(0.7, 0.35, 0.6)
    .setLength(distance * radius)
    .add(center);
  camera.lookAt(center);
  camera.updateMatrixWorld();
  return camera;
}

export function createSun() {
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(1, 3, 2);
  return sun;
}

export const litScene = (...objects) =>
  new THREE.Scene().add(new THREE.AmbientLight(0xffffff, 1), createSun(), ...objects);

/** As base64 of RGBA, which crosses to the test far faster than an array. */
const encoded = (data) => ({
  width: SIDE,
  height: SIDE,
  base64: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join('')),
});

export function readCanvas() {
  const [gl, data] = [renderer.getContext(), new Uint8Array(4 * SIDE * SIDE)];
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, data);
  return encoded(data);
}

export function picture(camera, ...objects) {
  renderer.render(litScene(...objects), camera);
  return readCanvas();
}

/** For WebGPURenderer, which reads only from a target. */
export async function nodePicture(camera, ...objects) {
  const target = new THREE.RenderTarget(SIDE, SIDE);
  renderer.setRenderTarget(target);
  // Its shadow maps and skeletons are renewed once in a frame.
  await new Promise(requestAnimationFrame);
  renderer.render(litScene(...objects), camera);
  return encoded(await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIDE, SIDE));
}

/** Both at the same moment. See MOMENTS in cases.js. */
export async function posedPair(name, { address, clips }, { before, fade, after }) {
  const crowd = new Crowd(await loadBake(`/made/${name}/`));
  crowd.pixelError = 0;
  const character = crowd.spawn({ clip: clips[0] });
  crowd.update(before);
  if (fade) character.play(clips[1], { fade });
  crowd.update(after);

  const { scene: source, animations } = await new GLTFLoader().loadAsync(address);
  const mixer = new THREE.AnimationMixer(source);
  const [from, to] = clips.map((clip) => mixer.clipAction(THREE.AnimationClip.findByName(animations, clip)));
  from.play();
  mixer.update(before);
  if (fade) to.play().crossFadeFrom(from, fade, false);
  mixer.update(after);
  source.updateMatrixWorld(true);
  source.traverse((mesh) => (mesh.frustumCulled = false));
  const camera = cameraOn(new THREE.Box3().setFromObject(source, true).getBoundingSphere(new THREE.Sphere()));
  return { crowd, character, source, camera };
}
