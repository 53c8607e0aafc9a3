// The level meadow as a three.js game would draw it: square chunks of instanced blades, which three.js culls, each
// with two LODs. The far LOD has one triangle for each blade, and fewer, wider blades. The material is the cheapest:
// unlit, with a sine for wind, over flat ground and under a flat sky. With `mask`, blades are white on black.
import * as THREE from 'three';

import { camera, isMask, run, scene } from './grass-stage.js';
import { query } from './timing.js';

const number = (name) => Number(query.get(name));
const [blades, fieldSize, height, width] = ['blades', 'field_m', 'height_m', 'width_m'].map(number);
const [reach, chunkSize, farFrom, farShare] = ['reach_m', 'chunk_m', 'far_from_m', 'far_share'].map(number);

/** `rows` are the heights at which it has two vertices; its tip is one more. */
function bladeGeometry(rows, rootWidth) {
  const row = (y) => [-1, 1].flatMap((side) => [(side * rootWidth * (1 - y * y)) / 2, y, 0.3 * y * y]);
  const positions = [...rows.flatMap(row), 0, 1, 0.3];
  const colors = positions.map((_, i) => [0.2, 0.36, 0.05][i % 3] * (0.1 + 0.9 * positions[i - (i % 3) + 1] ** 2));
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('color', new THREE.Float32BufferAttribute(colors, 3))
    .setIndex(Array.from({ length: 2 * rows.length - 1 }, (_, i) => [i, i + 1, i + 2]).flat());
}

const time = { value: 0 };
const material = new THREE.MeshBasicMaterial({ vertexColors: !isMask, side: THREE.DoubleSide });
material.onBeforeCompile = (shader) => {
  shader.uniforms.time = time;
  shader.vertexShader = `uniform float time;\n${shader.vertexShader}`.replace(
    '#include <project_vertex>',
    `vec4 world = instanceMatrix * vec4(transformed, 1.0);
     world.x += (0.2 + 0.16 * sin(0.6 * (modelMatrix[3].x + instanceMatrix[3].x) - 2.2 * time)) * position.y * position.y;
     gl_Position = projectionMatrix * (modelViewMatrix * world);`,
  );
};

/** One chunk's blades. All chunks share its matrices. */
function scatter(geometry, share) {
  const mesh = new THREE.InstancedMesh(geometry, material, Math.round(share * blades * (chunkSize / fieldSize) ** 2));
  const placer = new THREE.Object3D();
  const random = () => THREE.MathUtils.seededRandom();
  for (let i = 0; i < mesh.count; i++) {
    placer.position.set((random() - 0.5) * chunkSize, 0, (random() - 0.5) * chunkSize);
    placer.rotation.y = 2 * Math.PI * random();
    placer.scale.y = height * (0.55 + 0.5 * random());
    placer.updateMatrix();
    mesh.setMatrixAt(i, placer.matrix);
  }
  mesh.computeBoundingSphere();
  return mesh;
}

// A triangle has three quarters of a curved blade's area.
const lods = [
  [scatter(bladeGeometry([0, 0.4, 0.75], width), 1), 0],
  [scatter(bladeGeometry([0], width / 0.75 / farShare), farShare), farFrom],
];
for (let z = chunkSize / 2 - reach; z < reach; z += chunkSize) {
  for (let x = chunkSize / 2 - reach; x < reach; x += chunkSize) {
    if (Math.hypot(x, z) > reach) continue;
    const chunk = new THREE.LOD();
    for (const [mesh, from] of lods) {
      chunk.addLevel(Object.assign(mesh.clone(), { instanceMatrix: mesh.instanceMatrix }), from);
    }
    chunk.position.set(x, 0, z + camera.position.z);
    scene.add(chunk);
  }
}

run((seconds) => (time.value = seconds));
