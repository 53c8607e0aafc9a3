// Writes the battle example's terrain: low hills of green and dry grass. Usage: node assets/examples/field.js
import { fileURLToPath } from 'node:url';

import { Document, NodeIO } from '@gltf-transform/core';
import { PlaneGeometry } from 'three';

import { blend, matte, Shapes } from '../crowd/shapes.js';

/**
 * From -1 to 1, in swells about `size` metres across.
 * @param {number} x
 * @param {number} z
 * @param {number} size
 */
const swell = (x, z, size) =>
  (Math.sin((3 * x) / size + 1.7 * Math.sin((2.1 * z) / size)) +
    Math.sin((2.6 * z) / size + Math.cos((2.3 * x) / size))) /
  2;

const land = new PlaneGeometry(400, 400, 64, 64).rotateX(-Math.PI / 2);
const points = land.getAttribute('position');
for (let i = 0; i < points.count; i++) {
  // The cells are finest in the middle, where the camera is.
  const [x, z] = [points.getX(i), points.getZ(i)].map((at) => at * (0.4 + 0.6 * (at / 200) ** 2));
  const rim = Math.max(Math.hypot(x, z) - 90, 0) / 5;
  points.setXYZ(i, x, 1.6 * swell(x, z, 34) + rim * (1 + 0.5 * swell(z, x, 70)), z - 40);
}

const shapes = new Shapes();
shapes.add(land, ({ x, z }) => blend('#5c9440', '#c9b861', 0.2 + 1.3 * swell(z + 50, x, 27) + 0.4 * swell(x, z, 9)));
const document = new Document();
const mesh = document.createMesh().addPrimitive(shapes.toPrimitive(document, matte(document, 'field'), true));
document.getRoot().setDefaultScene(document.createScene().addChild(document.createNode('field').setMesh(mesh)));
await new NodeIO().write(fileURLToPath(new URL('../../examples/battle/field.glb', import.meta.url)), document);
