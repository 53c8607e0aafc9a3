// A second creature, with two legs and wings: a chick that struts, pecks and tries to fly.
import { Poser, liftOf, rounded, sine, stepAt } from './poser.js';
import { bothSides, box, ellipse, stroke } from './tiger-body.js';

const DOWN = { color: '#ffd53e' };
const HORN = { color: '#f5822a' };

const pictures = [
  { name: 'eye', shapes: [ellipse('#22140e', 50, 50, 46, 46), ellipse('#ffffff', 36, 32, 15, 14)] },
  { name: 'blush', symmetric: true, shapes: [ellipse('#ffa373', 19, 66, 10, 7)] },
  { name: 'breast', shapes: [ellipse('#fff0a8', 50, 66, 34, 42)] },
  { name: 'feathers', shapes: [45, 70].map((y) => stroke('#dd9a1c', 42, y - 4, 1, 108, y, 8)) },
];

const parts = [
  box('body', undefined, [0, 0.72, 0], [0, 0.04, 0], [0.74, 0.66, 0.8], 0.2, { ...DOWN, paint: { front: 'breast' } }),
  box('head', 'body', [0, 0.3, 0.18], [0, 0.22, 0.04], [0.6, 0.54, 0.56], 0.13, {
    ...DOWN,
    paint: { front: 'blush' },
    bob_lag: 0.15,
    look: 1,
  }),
  {
    name: 'eyes',
    parent: 'head',
    pivot: [0, 0.27, 0.324],
    color: '#22140e',
    blinks: true,
    decals: [1, -1].map((x) => ({ picture: 'eye', center: [0.125 * x, 0, 0], size: [0.095, 0.12] })),
  },
  box('beak', 'head', [0, 0.17, 0.3], [0, 0, 0.08], [0.17, 0.08, 0.2], 0.035, HORN),
  box('chin', 'head', [0, 0.12, 0.3], [0, 0, 0.05], [0.13, 0.05, 0.16], 0.022, HORN),
  box('tuft', 'head', [0, 0.47, 0.06], [0, 0.06, 0], [0.07, 0.18, 0.16], 0.033, { color: '#f0523c' }),
  box('tail', 'body', [0, 0.14, -0.34], [0, 0, -0.1], [0.3, 0.14, 0.3], 0.06, DOWN),
  ...bothSides((side, x) => [
    box(`${side}_wing`, 'body', [0.39 * x, 0.22, 0.02], [0, -0.16, -0.04], [0.1, 0.38, 0.46], 0.048, {
      color: '#fbc52c',
      paint: { left: 'feathers', right: 'feathers' },
    }),
    box(`${side}_thigh`, 'body', [0.18 * x, -0.2, 0], [0, -0.08, 0], [0.17, 0.28, 0.19], 0.07, DOWN),
    box(`${side}_shank`, `${side}_thigh`, [0, -0.22, 0], [0, -0.12, 0], [0.065, 0.29, 0.065], 0.025, HORN),
    box(`${side}_foot`, `${side}_shank`, [0, -0.25, 0], [0, -0.02, 0.06], [0.19, 0.06, 0.26], 0.028, {
      ...HORN,
      paw: true,
    }),
  ]),
];

const STILL = { y: 0, z: 0, swing: 0 };

/** @type {(time: number, y: number, rotations: Record<string, number[]>, lift?: number, steps?: (typeof STILL)[]) => object} */
function key(time, y, rotations, lift = 0, steps = [STILL, STILL]) {
  const poser = new Poser(parts, { shift: [0, y, 0], rotations: { tail: [35, 0, 0], ...rotations } }, lift);
  ['left', 'right'].forEach((side, i) => {
    const chain = ['thigh', 'shank', 'foot'].map((bone) => `${side}_${bone}`);
    poser.plant(
      { chain, knee: -1 },
      { at: [i ? -0.18 : 0.18, 0.05 + steps[i].y, steps[i].z], pitch: 30 * sine(steps[i].swing / 2) },
    );
  });
  return { time: rounded(time, 4), pose: poser.finish() };
}

/** @type {(degrees: number, cycles: number) => object[]} */
const flap = (degrees, cycles) => [
  { parts: ['left_wing'], axis: 'z', degrees, cycles },
  { parts: ['right_wing'], axis: 'z', degrees: -degrees, cycles },
];
/** @param {number} degrees */
const spread = (degrees) => ({ left_wing: [0, 0, degrees], right_wing: [0, 0, -degrees] });

const bob = { amplitude: 0.015, cycles: 2, phase: 0.65 };
const gait = { duty: 0.5625, stride: 0.56, height: 0.1 };
const strut = Array.from({ length: 16 }, (_, i) => {
  const share = i / 16;
  const rotations = {
    body: [5, 0, -6 * sine(share - 0.05)],
    head: [-5 + 6 * sine(2 * share), 0, 5 * sine(share - 0.15)],
    ...spread(14),
  };
  return key(0.72 * share, -0.1, rotations, liftOf(bob, share), [stepAt(share, gait), stepAt(share - 0.5, gait)]);
});

const pecking = { body: [42, 0, 0], head: [32, 0, 0], chin: [25, 0, 0], ...spread(20) };
const poised = { body: [26, 0, 0], head: [4, 0, 0], ...spread(12) };
/** @param {number} y */
const dangling = (y) => [0, 1].map(() => ({ y, z: -0.05, swing: 0.5 }));

export const chick = {
  name: 'chick',
  parts,
  pictures,
  clips: [
    {
      name: 'idle',
      duration: 4,
      blinks: [0.6, 2.9],
      waves: [{ parts: ['tail'], axis: 'y', degrees: 10, cycles: 4 }],
      keys: [
        [0, 0, 0],
        [1, 0, 0],
        [1.2, 30, -14],
        [2.1, 30, -14],
        [2.3, -24, 12],
        [3.3, -24, 12],
        [3.5, 0, 0],
      ].map(([time, yaw, tilt]) => key(time, -0.04, { head: [0, yaw, tilt] })),
    },
    { name: 'walk', duration: 0.72, speed: rounded(gait.stride / 0.72, 4), bob, waves: flap(7, 2), keys: strut },
    {
      name: 'peck',
      duration: 1.2,
      loop: false,
      keys: [{}, poised, pecking, poised, pecking, poised, {}].map((pose, i) =>
        key(0.2 * i, i % 6 ? -0.12 : -0.04, pose),
      ),
    },
    {
      name: 'flutter',
      duration: 1.4,
      loop: false,
      waves: flap(30, 8),
      keys: [
        key(0, -0.04, spread(30)),
        key(0.25, -0.17, { body: [10, 0, 0], ...spread(45) }),
        key(0.4, -0.01, spread(70)),
        key(0.7, 0.42, { body: [-12, 0, 0], chin: [30, 0, 0], ...spread(85) }, 0, dangling(0.5)),
        key(1, -0.01, spread(70)),
        key(1.15, -0.15, { body: [8, 0, 0], ...spread(45) }),
        key(1.4, -0.04, spread(30)),
      ],
    },
  ],
};
