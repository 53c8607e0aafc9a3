// What three.test.js draws with: a bake in zoetrope-three, beside its source in three.js's own skinning.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Crowd, loadBake } from 'zoetrope-three';

export { Crowd, loadBake, THREE };
export const SIDE = 256;
export const renderer = new THREE.WebGLRenderer({ alpha: true });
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

/** As base64 of RGBA, which crosses to the test far faster than an array. */
export function picture(camera, ...objects) {
  const scene = new THREE.Scene().add(new THREE.AmbientLight(0xffffff, 1), createSun(), ...objects);
  renderer.render(scene, camera);
  const [gl, data] = [renderer.getContext(), new Uint8Array(4 * SIDE * SIDE)];
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, data);
  return { width: SIDE, height: SIDE, base64: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join('')) };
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
