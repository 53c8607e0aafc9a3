// A meadow on its ground. A ball rolls through it, to where you click.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Grass } from 'zoetrope-three';

const BALL_RADIUS = 0.7;

const [settings, layout] = await Promise.all(
  ['meadow', 'ground'].map(async (name) => (await fetch(`meadow/${name}.json`)).json()),
);
const heights = new Float32Array(await (await fetch('meadow/heights.bin')).arrayBuffer());
// The ground may also be any mesh.
const grass = await Grass.load(settings, { heights, ...layout });

const colorOf = (/** @type {string} */ name) => new THREE.Color().fromArray(settings.colors[name]);
const side = layout.spacing * (layout.columns - 1);
const middle = new THREE.Vector3(layout.corner.x + side / 2, 0, layout.corner.z + side / 2);
const land = new THREE.PlaneGeometry(side, side, 192, 192).rotateX(-Math.PI / 2).translate(middle.x, 0, middle.z);
const { position } = land.attributes;
for (let v = 0; v < position.count; v++) position.setY(v, grass.heightAt(position.getX(v), position.getZ(v)));
land.computeVertexNormals();
const ground = new THREE.Mesh(
  land,
  new THREE.MeshLambertMaterial({ color: colorOf('lush').lerp(colorOf('dry'), 0.3) }),
);
const ball = new THREE.Mesh(
  new THREE.IcosahedronGeometry(BALL_RADIUS, 2),
  new THREE.MeshStandardMaterial({ color: 0xe8552d, flatShading: true }),
);
ground.receiveShadow = ball.castShadow = true;

const sun = new THREE.DirectionalLight(colorOf('sun'), Math.PI);
const { degToRad } = THREE.MathUtils;
const toSun = new THREE.Vector3().setFromSphericalCoords(
  40,
  degToRad(90 - settings.sun_elevation_deg),
  degToRad(180 - settings.sun_heading_deg),
);
sun.target = ball;
sun.castShadow = true;
const scene = new THREE.Scene().add(
  grass,
  ground,
  ball,
  sun,
  new THREE.HemisphereLight(colorOf('ambient'), colorOf('lush'), Math.PI),
);
scene.background = colorOf('horizon').lerp(colorOf('ambient'), 0.4);
scene.fog = new THREE.Fog(scene.background, 15, 190);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
middle.y = grass.heightAt(middle.x, middle.z);
const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 900);
camera.position.set(middle.x, grass.heightAt(middle.x, middle.z + 9) + 3.2, middle.z + 9);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.copy(middle).y += 1;
controls.update();

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

const goal = middle.clone();
ball.position.copy(middle).x -= 4;
/** @type {HTMLElement} */ (document.querySelector('p')).textContent =
  'Drag to look round. Click the ground to roll the ball there.';
renderer.domElement.addEventListener('click', ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  goal.copy(raycaster.intersectObject(ground)[0]?.point ?? goal);
});

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.1);
  const step = goal
    .clone()
    .sub(ball.position)
    .setY(0)
    .clampLength(0, 3 * seconds);
  ball.rotateOnWorldAxis(new THREE.Vector3(step.z, 0, -step.x).normalize(), step.length() / BALL_RADIUS);
  ball.position.add(step).y = grass.heightAt(ball.position.x, ball.position.z) + BALL_RADIUS;
  sun.position.addVectors(ball.position, toSun);
  grass.focus.copy(ball.position);
  grass.update(seconds);
  grass.push(ball.position, 1.2 * BALL_RADIUS);
  renderer.render(scene, camera);
});
