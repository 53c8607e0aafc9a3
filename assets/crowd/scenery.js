// What the bats fly round: a crooked tower in a clearing, with pines, rocks and pumpkins. Units are metres.
import { Document } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import {
  BoxGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  MathUtils,
  PlaneGeometry,
  SphereGeometry,
} from 'three';

import { blend, matte, Shapes, surface } from './shapes.js';

/** @typedef {import('./shapes.js').Placement} Placement */

const CANDLE = '#ffc45e';

/** @param {number} least @param {number} most */
const random = (least, most) => least + (most - least) * MathUtils.seededRandom();

/** @param {number} angle @param {number} radius @param {number} size @returns {Placement} */
const onGround = (angle, radius, size) => ({
  at: [Math.sin(angle) * radius, 0, Math.cos(angle) * radius],
  turn: [0, random(-0.5, 0.5), 0],
  scale: [size, size, size],
});

/** @param {Shapes} lit @param {Shapes} glowing */
function tower(lit, glowing) {
  const stone = (/** @type {import('three').Vector3} */ p) =>
    blend('#6d6a92', '#a9a2c4', 0.5 + p.y * 0.3 + 0.2 * Math.sin(p.x * 9 + p.z * 5));
  const roof = (/** @type {import('three').Vector3} */ p) => blend('#8a2f5e', '#d1567a', 0.5 + p.y * 0.5);
  /** @type {Placement} */
  const lean = { turn: [0, 0, -0.045] };
  lit.add(new CylinderGeometry(1.6, 2.1, 0.5, 10), '#5d5a80', { at: [0, 0.2, 0] });
  lit.add(new CylinderGeometry(1.05, 1.4, 4.4, 10, 4, true), stone, { at: [0, 2.5, 0] }, lean);
  lit.add(new CylinderGeometry(1.5, 1.05, 0.5, 10, 1, true), '#57507c', { at: [0, 4.7, 0] }, lean);
  lit.add(new CylinderGeometry(1.42, 1.42, 1.4, 10, 1, true), stone, { at: [0, 5.6, 0] }, lean);
  lit.add(new CylinderGeometry(1.05, 2, 0.9, 10), roof, { at: [0, 6.65, 0] }, lean);
  lit.add(new CylinderGeometry(0.42, 1.07, 1.3, 10), roof, { turn: [0, 0, -0.06], at: [0.04, 7.68, 0] }, lean);
  lit.add(new ConeGeometry(0.44, 1.5, 10), roof, { turn: [0, 0, -0.36], at: [0.33, 8.93, 0] }, lean);
  lit.add(new CylinderGeometry(0.48, 0.2, 2.2, 7), stone, { at: [-1.55, 4.3, 0.3] }, lean);
  lit.add(new ConeGeometry(0.72, 1.5, 7), roof, { turn: [0, 0, 0.1], at: [-1.62, 6.1, 0.3] }, lean);

  // Facing, height, distance from the axis and size of each arched window; the last is the door.
  const windows = [0, 1, 2, 3, 4].map((i) => [0.314 + i * 1.257, 5.5, 1.37, 1]);
  windows.push([-0.314, 3.5, 1.12, 0.8], [0.942, 2.5, 1.2, 0.8], [3.456, 3, 1.16, 0.8], [0.314, 0.95, 1.34, 1.7]);
  for (const [facing, y, out, size] of windows) {
    for (const [shapes, color, width, depth] of /** @type {const} */ ([
      [lit, '#30264a', 0.25, 0],
      [glowing, CANDLE, 0.18, 0.02],
    ])) {
      /** @type {Placement[]} */
      const places = [{ scale: [size, size, 1], at: [0, y, out + depth] }, { turn: [0, facing, 0] }, lean];
      shapes.add(new PlaneGeometry(2 * width, 0.44 + width / 2).translate(0, -width / 4, 0), color, ...places);
      shapes.add(new CircleGeometry(width, 5, 0, Math.PI).translate(0, 0.22, 0), color, ...places);
    }
  }
  for (let i = 0; i < 9; i++) {
    const slab = new CylinderGeometry(0.34, 0.4, 0.08, 6);
    lit.add(
      slab,
      '#6f7396',
      { scale: [1.3, 1, 1] },
      onGround(0.31 - 0.3 * Math.sin(i * 0.45), 2.6 + i * 0.95, random(0.8, 1.1)),
    );
  }
}

/** @param {Shapes} lit @param {Placement} place */
function pine(lit, place) {
  const green = ['#2f7a78', '#2a6478', '#3c8a74'][Math.floor(random(0, 3))];
  lit.add(new CylinderGeometry(0.1, 0.16, 0.8, 5, 1, true), '#4a3550', { at: [0, 0.4, 0] }, place);
  for (let tier = 0; tier < 3; tier++) {
    lit.add(
      new ConeGeometry(1 - 0.24 * tier, 1.5 - 0.15 * tier, 7, 1, true),
      (p) => blend('#173a50', green, 0.75 + p.y),
      { turn: [random(-0.06, 0.06), random(0, 6), 0], at: [0, 1.3 + 0.75 * tier, 0] },
      place,
    );
  }
}

/** @param {Shapes} lit @param {Shapes} glowing @param {Placement} place */
function pumpkin(lit, glowing, place) {
  lit.add(
    new SphereGeometry(0.5, 10, 5),
    (p) => blend('#d9541c', '#ff9a33', 0.5 + p.y),
    { scale: [1, 0.78, 1], at: [0, 0.34, 0] },
    place,
  );
  lit.add(new CylinderGeometry(0.04, 0.08, 0.22, 5), '#4f7a3c', { turn: [0, 0, 0.3], at: [0, 0.78, 0] }, place);
  for (const side of [1, -1]) {
    /** @type {import('./shapes.js').Triple[]} */
    const face = [
      [0.07, 0.4, 0.465],
      [0.26, 0.4, 0.41],
      [0.17, 0.54, 0.41],
      [0, 0.28, 0.485],
      [0, 0.17, 0.46],
      [0.28, 0.3, 0.4],
    ];
    glowing.add(surface(face, [0, 1, 2, 3, 4, 5]), '#ffe08a', { scale: [side, 1, 1.07] }, place);
  }
}

export function makeScenery() {
  MathUtils.seededRandom(31);
  const lit = new Shapes();
  const glowing = new Shapes();
  tower(lit, glowing);
  // The trees leave the side open from which the camera first looks.
  for (let i = 0; i < 46; i++)
    pine(lit, onGround(1.15 + (i / 46) * 4.1 + random(-0.1, 0.1), random(12, 26), random(0.9, 1.7)));
  for (let i = 0; i < 22; i++) {
    lit.add(
      new IcosahedronGeometry(0.5),
      '#666a92',
      { scale: [1.2, 0.7, 1], turn: [0, random(0, 6), 0.2] },
      onGround(random(0, 6.3), random(2.4, 13), random(0.3, 1)),
    );
  }
  for (let i = 0; i < 90; i++) {
    const place = onGround(random(0, 6.3), random(2.4, 14), random(0.6, 1.2));
    for (const tilt of [-0.45, 0.05, 0.5])
      lit.add(new ConeGeometry(0.05, 0.42, 3, 1, true).translate(0, 0.18, 0), '#4f9a80', { turn: [0, 0, tilt] }, place);
  }
  for (const [angle, radius, size] of [
    [-0.55, 2.9, 1],
    [-0.85, 3.3, 0.65],
    [0.95, 2.9, 0.8],
    [0.62, 7.2, 1.15],
    [0.52, 7.9, 0.7],
    [-0.5, 8, 0.95],
  ]) {
    pumpkin(lit, glowing, onGround(angle, radius, size));
  }
  for (let i = 0; i < 16; i++) {
    const angle = i < 8 ? -1.65 + i * 0.13 : 0.95 + (i - 8) * 0.13;
    /** @type {Placement[]} */
    const post = [{ at: [0, 0, 6] }, { turn: [0, angle, 0] }];
    lit.add(
      new BoxGeometry(0.13, 0.95, 0.08),
      '#8a6f86',
      { turn: [0, 0, random(-0.14, 0.14)], at: [0, 0.42, 0] },
      ...post,
    );
    if (i % 8 < 7)
      lit.add(
        new BoxGeometry(0.86, 0.09, 0.04),
        '#6f5873',
        { turn: [0, 0.06, random(-0.08, 0.08)], at: [0.39, 0.58, -0.06] },
        ...post,
      );
  }

  const document = new Document();
  const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
  const mesh = document
    .createMesh()
    .addPrimitive(lit.toPrimitive(document, matte(document, 'lit').setDoubleSided(true), false))
    .addPrimitive(
      glowing.toPrimitive(document, matte(document, 'glow').setExtension('KHR_materials_unlit', unlit), false),
    );
  document.getRoot().setDefaultScene(document.createScene().addChild(document.createNode('scenery').setMesh(mesh)));
  return document;
}
