// The level meadow as one three.js InstancedMesh: the same square, count, blade and camera as `classic`. It is
// three.js at its cheapest: an unlit material, indexed vertices, a sine for wind, and a flat ground and sky.
import * as THREE from '../../../node_modules/three/build/three.module.js';
import { query, timeFrames } from './timing.js';

const number = (name) => Number(query.get(name));
const [blades, fieldSize, height, width] = ['blades', 'field_m', 'height_m', 'width_m'].map(number);

function bladeGeometry() {
  const row = (y) => [-1, 1].flatMap((side) => [(side * width * (1 - y * y)) / 2, y, 0.3 * y * y]);
  const positions = [...row(0), ...row(0.4), ...row(0.75), 0, 1, 0.3];
  const colors = positions.map((_, i) => [0.2, 0.36, 0.05][i % 3] * (0.1 + 0.9 * positions[i - (i % 3) + 1] ** 2));
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('color', new THREE.Float32BufferAttribute(colors, 3))
    .setIndex([0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4, 4, 5, 6]);
}

const time = { value: 0 };
const material = new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.DoubleSide });
material.onBeforeCompile = (shader) => {
  shader.uniforms.time = time;
  shader.vertexShader = `uniform float time;\n${shader.vertexShader}`.replace(
    '#include <project_vertex>',
    `vec4 world = instanceMatrix * vec4(transformed, 1.0);
     world.x += (0.2 + 0.16 * sin(0.6 * instanceMatrix[3].x - 2.2 * time)) * position.y * position.y;
     gl_Position = projectionMatrix * (modelViewMatrix * world);`,
  );
};

const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(0.75), 1280 / 720, 0.1, 900);
camera.position.set(0, 1.45 + 5 * Math.sin(0.1), 5 * Math.cos(0.1));
camera.lookAt(0, 1.45, 0);

const grass = new THREE.InstancedMesh(bladeGeometry(), material, blades);
const placer = new THREE.Object3D();
const random = () => THREE.MathUtils.seededRandom();
for (let i = 0; i < blades; i++) {
  placer.position.set((random() - 0.5) * fieldSize, 0, (random() - 0.5) * fieldSize + camera.position.z);
  placer.rotation.y = 2 * Math.PI * random();
  placer.scale.y = height * (0.55 + 0.5 * random());
  placer.updateMatrix();
  grass.setMatrixAt(i, placer.matrix);
}

const soil = new THREE.MeshBasicMaterial({ color: 0x1c3010 });
const ground = new THREE.Mesh(new THREE.PlaneGeometry(1200, 1200).rotateX(-Math.PI / 2), soil);
const scene = new THREE.Scene().add(grass, ground);
scene.background = new THREE.Color(0xb8c4d4);

const renderer = new THREE.WebGLRenderer({ antialias: false, preserveDrawingBuffer: true });
renderer.setSize(1280, 720);
document.body.append(renderer.domElement);
timeFrames(renderer.getContext(), (seconds) => {
  time.value = seconds;
  renderer.render(scene, camera);
  return { triangles: renderer.info.render.triangles };
});
