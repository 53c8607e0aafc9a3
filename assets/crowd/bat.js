// The bat: about a metre across, facing +z. Its body rides a node, and each wing has one bone.
import { Document } from '@gltf-transform/core';
import { CircleGeometry, ConeGeometry, Euler, Quaternion, SphereGeometry, Vector2 } from 'three';

import { accessor, blend, matte, Shapes, surface } from './shapes.js';

/** @typedef {import('./shapes.js').Triple} Triple */

const FUR = '#5a46a3';
const DARK_FUR = '#2c2060';
const CREAM = '#f3dcd0';
const PINK = '#ff93b4';
const INK = '#1a1030';

function body() {
  const shapes = new Shapes();
  const head = { at: /** @type {Triple} */ ([0, 0.05, 0.1]) };
  shapes.add(
    new SphereGeometry(1, 12, 8),
    (p) => blend(FUR, CREAM, (p.z * 0.75 - p.y * 0.9 - 0.5) * 3),
    { scale: [0.135, 0.115, 0.115] },
    head,
  );
  shapes.add(new SphereGeometry(1, 8, 6), (p) => blend(DARK_FUR, CREAM, (p.z * 0.8 - p.y * 0.6 - 0.35) * 2.5), {
    scale: [0.092, 0.125, 0.088],
    turn: [0.85, 0, 0],
    at: [0, -0.055, -0.025],
  });
  shapes.add(new SphereGeometry(1, 5, 3), PINK, { scale: [0.02, 0.013, 0.014], at: [0, -0.018, 0.114] }, head);
  shapes.add(new ConeGeometry(0.03, 0.06, 4, 1, true), FUR, { turn: [0.5, 0, 0.2], at: [0, 0.125, 0.035] }, head);

  for (const side of [1, -1]) {
    const mirror = { scale: /** @type {Triple} */ ([side, 1, 1]) };
    /** @type {import('./shapes.js').Placement} */
    const ear = { turn: [0.05, 0.3, -0.42], at: [0.098, 0.135, 0] };
    shapes.add(
      new ConeGeometry(0.068, 0.18, 6, 1, true),
      (p) => blend(FUR, DARK_FUR, p.y * 8),
      { scale: [1, 1, 0.45] },
      ear,
      head,
      mirror,
    );
    shapes.add(
      surface(
        [
          [-0.036, -0.055, 0.026],
          [0.036, -0.055, 0.026],
          [0, 0.062, 0.008],
          [0, -0.06, 0.033],
        ],
        [0, 3, 2, 3, 1, 2],
      ),
      PINK,
      ear,
      head,
      mirror,
    );

    /** @type {import('./shapes.js').Placement} */
    const eye = { turn: [-0.1, 0.42, 0], at: [0.056, 0.014, 0.094] };
    const dome = (/** @type {number} */ sides) =>
      new SphereGeometry(1, sides, 2, 0, 2 * Math.PI, 0, Math.PI / 2).rotateX(Math.PI / 2);
    shapes.add(dome(10), '#ffffff', { scale: [0.043, 0.048, 0.022] }, eye, head, mirror);
    shapes.add(dome(8), INK, { scale: [0.028, 0.033, 0.017], at: [-0.005, -0.002, 0.012] }, eye, head, mirror);
    shapes.add(
      new CircleGeometry(0.009, 5),
      '#ffffff',
      { at: [0.002 * side - 0.003, 0.012, 0.029] },
      eye,
      head,
      mirror,
    );
    shapes.add(new CircleGeometry(0.02, 6), PINK, { turn: [0.35, 0.72, 0], at: [0.092, -0.04, 0.076] }, head, mirror);

    const smile = surface(
      [
        [0, -0.042, 0.11],
        [0.042, -0.036, 0.105],
        [0.022, -0.062, 0.098],
        [0, -0.066, 0.097],
      ],
      [0, 3, 2, 0, 2, 1],
    );
    shapes.add(smile, '#5a1838', head, mirror);
    shapes.add(
      new ConeGeometry(0.008, 0.022, 3, 1, true),
      '#ffffff',
      { turn: [Math.PI, 0, 0], at: [0.022, -0.05, 0.11] },
      head,
      mirror,
    );
    shapes.add(new ConeGeometry(0.02, 0.07, 4), PINK, { turn: [0.9, 0, 0], at: [0.04, -0.15, -0.115] }, mirror);
  }
  return shapes;
}

/** A membrane fanned out from the wrist, scalloped between the fingers, with the bones drawn over it. */
function wings() {
  const shapes = new Shapes();
  const wrist = new Vector2(0.24, 0.13);
  const rim = [
    [0.52, 0.06],
    [0.43, -0.13],
    [0.26, -0.18],
    [0.04, -0.13],
  ].map(([x, z]) => new Vector2(x, z));
  const shoulder = new Vector2(0.04, 0.04);
  /** @returns {Triple} */
  const lift = (/** @type {Vector2} */ p) => [p.x, 0.32 * p.y + 0.05 * Math.sin((p.x / 0.52) * Math.PI) - 0.01, p.y];

  const outline = rim.slice(0, -1).flatMap((tip, i) =>
    [0, 0.25, 0.5, 0.75].map((t) =>
      tip
        .clone()
        .lerp(rim[i + 1], t)
        .lerp(wrist, 0.2 * Math.sin(Math.PI * t)),
    ),
  );
  outline.push(rim[3], shoulder);
  const ring = outline.length;
  const points = [wrist, ...outline.map((p) => p.clone().lerp(wrist, 0.5)), ...outline].map(lift);
  const indices = outline
    .slice(1)
    .flatMap((_, i) => [0, i + 1, i + 2, i + 1, i + 1 + ring, i + 2 + ring, i + 1, i + 2 + ring, i + 2]);

  for (const side of [1, -1]) {
    const mirror = { scale: /** @type {Triple} */ ([side, 1, 1]) };
    shapes.add(
      surface(points, indices),
      (p) => blend('#3d2a85', '#c85fb0', wrist.distanceTo(new Vector2(p.x, p.z)) * 3.4 - 0.25),
      mirror,
    );
    for (const [end, thickness] of /** @type {[Vector2, number][]} */ ([
      [shoulder, 0.02],
      ...rim.slice(0, 3).map((tip) => [tip, 0.003]),
    ])) {
      const across = end
        .clone()
        .sub(wrist)
        .normalize()
        .rotateAround(new Vector2(), Math.PI / 2);
      const rings = [0, 0.5, 1].flatMap((t) => {
        const radius = 0.014 + (thickness - 0.014) * t;
        const [x, y, z] = lift(wrist.clone().lerp(end, t));
        return [0, 1, 2, 3].map((k) => {
          const [out, up] = [Math.cos((k * Math.PI) / 2) * radius, Math.sin((k * Math.PI) / 2) * radius];
          return /** @type {Triple} */ ([x + across.x * out, y + up, z + across.y * out]);
        });
      });
      const tube = [0, 4].flatMap((r) =>
        [0, 1, 2, 3].flatMap((k) => [
          r + k,
          r + k + 4,
          r + ((k + 1) % 4),
          r + ((k + 1) % 4),
          r + k + 4,
          r + 4 + ((k + 1) % 4),
        ]),
      );
      shapes.add(surface(rings, tube), DARK_FUR, mirror);
    }
  }
  return shapes;
}

/** Angles in radians and a bob in metres, as functions of the phase in radians. */
const CLIPS = {
  flap: { seconds: 0.5, raise: 0.12, beat: 0.8, beats: 1, bob: 0.035, roll: 0 },
  glide: { seconds: 2, raise: 0.22, beat: 0.1, beats: 2, bob: 0.012, roll: 0.16 },
  flutter: { seconds: 1, raise: 0.3, beat: 0.55, beats: 3, bob: 0.018, roll: 0.1 },
};

/**
 * @param {Document} document
 * @param {Record<'body' | 'left' | 'right', import('@gltf-transform/core').Node>} nodes
 */
function animate(document, nodes) {
  for (const [name, { seconds, raise, beat, beats, bob, roll }] of Object.entries(CLIPS)) {
    const keys = 16 * beats;
    const phases = Array.from({ length: keys + 1 }, (_, i) => (2 * Math.PI * (i % keys)) / keys);
    const times = accessor(
      document,
      'SCALAR',
      Float32Array.from(phases, (_, i) => (i / keys) * seconds),
    );
    const animation = document.createAnimation(name);
    /**
     * @param {keyof typeof nodes} node
     * @param {'rotation' | 'translation'} path
     * @param {(phase: number) => Triple} valueAt
     */
    const track = (node, path, valueAt) => {
      const turns = path === 'rotation';
      const values = phases
        .map(valueAt)
        .flatMap((v) => (turns ? new Quaternion().setFromEuler(new Euler(...v)).toArray() : v));
      const sampler = document
        .createAnimationSampler()
        .setInput(times)
        .setOutput(accessor(document, turns ? 'VEC4' : 'VEC3', Float32Array.from(values)));
      animation
        .addSampler(sampler)
        .addChannel(
          document.createAnimationChannel().setTargetNode(nodes[node]).setTargetPath(path).setSampler(sampler),
        );
    };
    // The wing sweeps forward on the downstroke, which lifts the body.
    const wing = (/** @type {number} */ side) => (/** @type {number} */ phase) =>
      /** @type {Triple} */ ([
        0.25 * beat * Math.sin(beats * phase),
        -0.2 * side * beat * Math.sin(beats * phase),
        side * (raise + beat * Math.cos(beats * phase)),
      ]);
    track('left', 'rotation', wing(1));
    track('right', 'rotation', wing(-1));
    track('body', 'translation', (phase) => [0, -bob * Math.cos(beats * phase), 0]);
    track('body', 'rotation', (phase) => [-2 * bob * Math.sin(beats * phase), 0, roll * Math.sin(phase)]);
  }
}

export function makeBat() {
  const document = new Document();
  const mesh = (/** @type {import('@gltf-transform/core').Primitive} */ primitive) =>
    document.createMesh().addPrimitive(primitive);
  const nodes = {
    body: document.createNode('body'),
    left: document.createNode('left wing'),
    right: document.createNode('right wing'),
  };
  nodes.body
    .setMesh(mesh(body().toPrimitive(document, matte(document, 'fur'), true)))
    .addChild(nodes.left)
    .addChild(nodes.right);

  // Near the body a wing follows both bones, whose turns partly cancel, so it curls although it has only one.
  const skin = wings().toPrimitive(document, matte(document, 'wing').setDoubleSided(true), true);
  const xs = [...(skin.getAttribute('POSITION')?.getArray() ?? [])].filter((_, i) => i % 3 === 0);
  const own = xs.map((x) => Math.round(Math.min(0.72 + 0.6 * Math.abs(x), 0.99) * 256) / 256);
  skin.setAttribute(
    'JOINTS_0',
    accessor(document, 'VEC4', Uint8Array.from(xs.flatMap((x) => (x > 0 ? [0, 1, 0, 0] : [1, 0, 0, 0])))),
  );
  skin.setAttribute(
    'WEIGHTS_0',
    accessor(document, 'VEC4', Float32Array.from(own.flatMap((weight) => [weight, 1 - weight, 0, 0]))),
  );
  const skinned = document
    .createNode('wings')
    .setMesh(mesh(skin))
    .setSkin(document.createSkin().addJoint(nodes.left).addJoint(nodes.right));

  document.getRoot().setDefaultScene(document.createScene().addChild(nodes.body).addChild(skinned));
  animate(document, nodes);
  return document;
}
