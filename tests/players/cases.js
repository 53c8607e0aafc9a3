// The bakes and packs that each player is tried on, and how its pictures are judged.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import * as ase from '../support/aseprite.js';
import { movingSquare, premultiplied, readFrames, writeFrames } from '../support/frames.js';
import { artifact, root, runDemo, samples, scratch, withoutSamples } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { biped, walking } from '../support/puppet.js';
import { bricks, cloth, splash, writeSequence } from '../support/simulations.js';

const own = (file) => ({ source: path.join(root, file), address: `/project/${file}` });
const sample = (file) => ({ source: path.join(samples, file), address: `/samples/${file}`, skip: withoutSamples });
const [bat, tiger] = [own('assets/crowd/bat.glb'), own('assets/crowd/tiger.glb')];

/** With a pane of glass before its body. Each test program writes its own. */
function glazedBiped(yaw) {
  const puppet = biped(yaw).clip('walk', walking);
  puppet.box('pane', [0.4, 0.3, 0.05], [0, 1, 0.2], [0, 0, 1, 0.3]).setAlphaMode('BLEND');
  return puppet.write(artifact(`${path.basename(process.argv[1])}-${Math.round(yaw)}.glb`));
}

/** `clips` are one to fade from and one to fade to. The bake is of `source`, unless there is a `bakedFrom`. */
export const MODELS = {
  'tiger-bones': { ...tiger, storage: 'bones', clips: ['seated', 'run'] },
  'tiger-vertices': { ...tiger, storage: 'vertices', clips: ['idle', 'walk'] },
  'bat-bones': { ...bat, storage: 'bones', clips: ['glide', 'flap'] },
  'biped-facing-x': {
    ...own(path.relative(root, await glazedBiped(0))),
    bakedFrom: await glazedBiped(Math.PI / 2),
    storage: 'bones',
    clips: ['walk'],
  },
  'fox-vertices': { ...sample('gltf/Fox/Fox.glb'), storage: 'vertices', clips: ['Survey', 'Walk'] },
  'robot-bones': {
    ...sample('gltf/RobotExpressive/RobotExpressive.glb'),
    storage: 'bones',
    clips: ['Dance', 'Running'],
  },
  'fan-with-maps': {
    ...sample('gltf-pbr/vintage-fan/vintageFan_animated.gltf'),
    storage: 'bones',
    clips: ['startFan'],
  },
  'knight-bones': {
    ...sample('gltf-characters/kaykit-knight/Knight.glb'),
    storage: 'bones',
    clips: ['Running_A', '1H_Melee_Attack_Chop'],
  },
};

/** Seconds of the first clip alone, then of a crossfade that takes `fade`. They fall between the bake's steps. */
export const MOMENTS = [
  { before: 0.137, fade: 0, after: 0 },
  { before: 0.137, fade: 0.4, after: 0.123 },
  { before: 0.291, fade: 0.4, after: 0.243 },
  { before: 0.05, fade: 0.1, after: 0.377 },
];

export const momentsOf = ({ clips }) => MOMENTS.slice(0, clips.length > 1 ? undefined : 1);

/** Vertex tracks crossfade positions, which shortens a limb whose two poses are far apart. */
export const leastOverlap = ({ storage }, { fade, after }) => (storage === 'vertices' && after < fade ? 0.95 : 0.98);

export function bakeInto(folder, name) {
  const { source, bakedFrom, storage, clips } = MODELS[name];
  runDemo('crowd', [
    bakedFrom ?? source,
    '--storage',
    storage,
    '--clips',
    clips.join(),
    '--bake',
    path.join(folder, name),
  ]);
}

export const SIMULATIONS = { cloth: cloth(), bricks: bricks(300), splash: splash() };
export const SIMULATED_FRAMES = [0, 7, 11];

/** Returns the triangles of each of SIMULATED_FRAMES, as numbers. */
export function simulationInto(folder, name) {
  runDemo('crowd', [writeSequence(scratch(), SIMULATIONS[name], 12, 'ply'), '--bake', path.join(folder, name)]);
  return SIMULATED_FRAMES.map(SIMULATIONS[name]).map(({ points, faces }) =>
    faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap((index) => points[index])),
  );
}

/** Of two pictures with a clear background: the pixels that both cover, over those that either does. */
export function overlap(a, b) {
  let [both, either] = [0, 0];
  for (let i = 3; i < a.data.length; i += 4) {
    both += a.data[i] > 127 && b.data[i] > 127;
    either += a.data[i] > 127 || b.data[i] > 127;
  }
  assert.ok(either > a.data.length / 4 / 50, `only ${either} pixels are covered`);
  return both / either;
}

/** The mean difference of a colour channel, where both cover. */
export function colorGap(a, b) {
  let [sum, count] = [0, 0];
  for (let i = 0; i < a.data.length; i++) {
    if (i % 4 === 3 || a.data[i | 3] < 255 || b.data[i | 3] < 255) continue;
    sum += Math.abs(a.data[i] - b.data[i]);
    count++;
  }
  return sum / count;
}

export const PACKS = {
  cells: ['--cell-size', 8],
  'cells-on-several-pages': ['--cell-size', 8, '--page-size', 64],
  borderless: ['--cell-size', 8, '--borderless'],
  rectangles: ['--mode', 'classic'],
  whole: ['--mode', 'plain', '--page-size', 200],
  godette: [],
};
export const skipOfPack = (name) => name === 'godette' && withoutSamples;

/** Returns the source frames, which are also in `NAME-frames`, as f1.png and so on. */
export function packInto(folder, name) {
  const frames = name === 'godette' ? readFrames(path.join(samples, 'frames/godette')) : movingSquare(5);
  const input = writeFrames(path.join(folder, `${name}-frames`), frames);
  runDemo('patch', [input, ...PACKS[name], '--pack', path.join(folder, name)]);
  return frames;
}

/** A pack named `tagged`, whose frames last 100, 200, 300, 400 and 500 ms. */
export function taggedPackInto(folder) {
  runDemo('patch', [writeFrames(path.join(folder, 'tagged-frames'), movingSquare(5)), '--pack', `${folder}/tagged`]);
  const file = path.join(folder, 'tagged/pack.json');
  const tags = [
    { name: 'bounce', from: 1, to: 3, direction: 'pingpong' },
    { name: 'back', from: 0, to: 2, direction: 'reverse' },
    { name: 'thrice', from: 0, to: 1, direction: 'pingpong', repeat: 3 },
  ];
  writeFileSync(
    file,
    JSON.stringify({ ...JSON.parse(readFileSync(file)), tags, durations_ms: [100, 200, 300, 400, 500] }),
  );
}

/** A pack named `sliced`. It stands on (40, 60), and from frame 2 on (50, 65). Frames 1 and 2 have a "hit". */
export function slicedPackInto(folder) {
  const box = (x, y, w, h) => ({ x, y, w, h });
  const feet = [
    { frame: 0, bounds: box(30, 50, 20, 10), pivot: { x: 10, y: 10 } },
    { frame: 2, bounds: box(40, 55, 20, 10), pivot: { x: 10, y: 10 } },
  ];
  const hit = [
    { frame: 1, bounds: box(60, 20, 25, 15) },
    { frame: 3, bounds: box(0, 0, 0, 0) },
  ];
  const frames = movingSquare(4).map((frame) => [100, ase.cel(0, frame)]);
  frames[0].splice(1, 0, ase.layer(), ase.slice('hit', hit), ase.slice('feet', feet));
  const file = path.join(scratch(), 'sliced.aseprite');
  writeFileSync(file, ase.sprite(90, 70, frames));
  runDemo('patch', [file, '--pack', path.join(folder, 'sliced')]);
}

/** For each of its frames, the sprite's corner and the "hit", from the sprite's position. */
export const SLICED = [
  [-40, -60],
  [-40, -60, 20, -40, 25, 15],
  [-50, -65, 10, -45, 25, 15],
  [-50, -65],
];

/** `drawn` is premultiplied. Engines round that their own way, by one level at most. */
export function assertSameFrame(drawn, source) {
  const { largest } = difference(drawn, premultiplied(source));
  assert.ok(largest <= 1, `a channel is ${largest} levels off`);
}
