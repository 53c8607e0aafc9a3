// A square of characters. A click crossfades one to its next clip.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Crowd, loadBake } from 'zoetrope-three';

const bake = await loadBake('bake/');
const SIDE = bake.isSimulation ? 2 : 10;
const { clips } = bake;
const first = clips.find(({ name }) => /walk|run|fly/i.test(name)) ?? clips[0];
const size = 2 * first.sphere.radius;
const reach = 0.6 * Math.max(SIDE, 3) * size;

const crowd = new Crowd(bake);
crowd.castShadow = true;
for (let i = 0; i < SIDE * SIDE; i++) {
  const square = new THREE.Vector3((i % SIDE) - (SIDE - 1) / 2, 0, Math.floor(i / SIDE) - (SIDE - 1) / 2);
  crowd.spawn({ position: square.multiplyScalar(0.7 * size), clip: first.name, time: 0.37 * i });
}

const ground = new THREE.Mesh(
  new THREE.CircleGeometry(10 * reach).rotateX(-Math.PI / 2).translate(0, Math.min(first.bounds.min.y, 0), 0),
  new THREE.MeshLambertMaterial({ color: 0x6f9a4c }),
);
ground.receiveShadow = true;
const sun = new THREE.DirectionalLight(0xfff2dd, 2.4);
sun.position.set(reach, 1.5 * reach, reach);
sun.castShadow = true;
sun.shadow.mapSize.set(2048, 2048);
Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * reach });
const scene = new THREE.Scene().add(crowd, ground, sun, new THREE.HemisphereLight(0xcfe4ff, 0x6f7a55, 1.6));
scene.background = new THREE.Color(0xb9d7ee);
scene.fog = new THREE.Fog(scene.background, reach, 6 * reach);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40, 1, size / 20, 20 * reach);
camera.position.set(0.45 * reach, 0.33 * reach, 1.15 * reach);
new OrbitControls(camera, renderer.domElement).update();

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

const caption = /** @type {HTMLElement} */ (document.querySelector('p'));
caption.textContent = `Drag to look round. Click ${bake.isSimulation ? 'one to play it again' : 'a character for its next clip'}.`;
renderer.domElement.addEventListener('click', ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const character = crowd.pick(raycaster);
  if (!character) return;
  const { name } = clips[(character.playing.clip.index + 1) % clips.length];
  character.play(name, { fade: bake.isSimulation ? 0 : 0.3, restart: true });
  caption.textContent = name;
});

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  crowd.update(timer.update().getDelta());
  renderer.render(scene, camera);
});
