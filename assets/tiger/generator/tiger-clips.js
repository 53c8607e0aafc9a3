// The tiger's clips. Each says where the trunk and paws are, and the legs are solved from that.
import { Poser, degToRad, lerp, liftOf, ramp, rounded, sine, stepAt } from './poser.js';
import { PAW_HEIGHT, TAIL, parts } from './tiger-body.js';

/**
 * @typedef {import('./poser.js').Footing} Footing
 * @typedef {Record<string, number[]>} Figure
 *   `shift`, a part's angles under its name, and under a leg's name its paw's x, y, z, pitch and hock pitch.
 */

/** @type {Record<string, import('./poser.js').Leg>} */
const LEGS = {};
for (const side of ['left', 'right']) {
  LEGS[`${side}_front`] = { chain: ['arm', 'forearm', 'front_paw'].map((bone) => `${side}_${bone}`), knee: -1 };
  LEGS[`${side}_hind`] = { chain: ['thigh', 'shin', 'hock', 'hind_paw'].map((bone) => `${side}_${bone}`), knee: 1 };
}

/** The same for both sides. @type {(name: string, left: number[]) => Figure} */
const pair = (name, left) => ({
  [`left_${name}`]: left,
  [`right_${name}`]: left.map((value, i) => ((left.length === 3 ? i > 0 : i === 0) ? -value : value)),
});
/** @param {number[]} pitches @param {number[]} [yaws] */
const tail = (pitches, yaws = []) => Object.fromEntries(TAIL.map((name, i) => [name, [pitches[i], yaws[i] ?? 0, 0]]));

/** @type {Figure} */
const STANDING = {
  shift: [0, -0.03, 0],
  neck: [-8, 0, 0],
  head: [8, 0, 0],
  ...pair('ear', [0, 10, -14]),
  ...pair('ruff', [0, 14, -32]),
  ...pair('front', [0.215, 0, 0.42, 0, 0]),
  ...pair('hind', [0.225, 0, -0.42, 0, -12]),
  ...tail([-22, 18, 32, 36]),
};

/** @type {Figure} */
const SEATED = {
  ...STANDING,
  shift: [0, -0.175, -0.06],
  body: [-40, 0, 0],
  chest: [8, 0, 0],
  hips: [-14, 0, 0],
  neck: [10, 0, 0],
  head: [20, 0, 0],
  ...pair('front', [0.2, 0, 0.42, 0, 0]),
  ...pair('hind', [0.29, 0, -0.02, 0, -84]),
  ...tail([38, 16, 20, 34], [0, 0, 0, 0]),
};

/** @type {(a: Figure, b: Figure, share: number) => Figure} */
const between = (a, b, share) =>
  Object.fromEntries(
    Object.keys({ ...a, ...b }).map((name) => [
      name,
      (a[name] ?? b[name]).map((_, i) => lerp(a[name]?.[i] ?? 0, b[name]?.[i] ?? 0, share)),
    ]),
  );

/**
 * @param {{ name: string, duration: number, bob?: import('./poser.js').Bob } & Record<string, unknown>} clip
 * @param {[number, Figure, string?][]} moments Each key's time, figure and curve.
 */
function keyed(clip, moments) {
  const keys = moments.map(([time, { shift, ...rotations }, curve = 'smooth']) => {
    const poser = new Poser(parts, { shift, rotations }, clip.bob ? liftOf(clip.bob, time / clip.duration) : 0);
    for (const [name, leg] of Object.entries(LEGS)) {
      if (!rotations[name]) continue;
      // A paw that is pitched down stands on its toes, which stay where they were.
      const [x, y, z, pitch, hock] = rotations[name];
      const [toe, angle] = [0.14, degToRad(Math.max(pitch, 0))];
      const up = PAW_HEIGHT * Math.cos(angle) + toe * Math.sin(angle);
      const forward = toe * (1 - Math.cos(angle)) + PAW_HEIGHT * Math.sin(angle);
      poser.plant(leg, { at: [x, y + up, z + forward], pitch, hock });
    }
    return { time: rounded(time, 4), curve, pose: poser.finish() };
  });
  return { ...clip, keys };
}

/** @type {(duration: number, keys: number, figureAt: (share: number) => Figure, span?: number) => [number, Figure][]} */
const evenly = (duration, keys, figureAt, span = keys) =>
  Array.from({ length: keys }, (_, key) => [(duration * key) / span, figureAt(key / span)]);

/** @type {(axis: string, degrees: number, cycles: number, phase?: number) => object} */
const wag = (axis, degrees, cycles, phase = 0) => ({ parts: TAIL, axis, degrees, cycles, phase, lag: 0.13 });
/** @type {(degrees: number, cycles: number, phase: number) => object} */
const flop = (degrees, cycles, phase) => ({
  parts: ['left_ear', 'right_ear'],
  axis: 'x',
  degrees,
  cycles,
  phase,
  lag: 0.05,
});

/**
 * @param {number} share
 * @param {{ duty: number, stride: number, height: number, curl: number, front: number, hind: number }} gait
 * @param {Record<string, number>} landings When each paw comes down.
 * @returns {Figure}
 */
function strides(share, gait, landings) {
  const footings = Object.entries(landings).map(([name, landing]) => {
    const front = name.endsWith('front');
    const { y, z, swing } = stepAt(share - landing, gait);
    const curl = gait.curl * (front ? 1 : 0.7) * ramp(swing, 0, 0.45) * (1 - ramp(swing, 0.4, 0.95));
    const hock = -12 - 62 * z + 0.3 * curl;
    const x = (name.startsWith('left') ? 1 : -1) * (front ? 0.19 : 0.23);
    return [name, [x, y, z + (front ? gait.front : gait.hind), curl, hock]];
  });
  return Object.fromEntries(footings);
}

/** Four beats, each hind paw followed by the front one on its side, with two or three paws always down. */
function walk() {
  const duration = 1;
  const gait = { duty: 0.65, stride: 0.7, height: 0.045, curl: 48, front: 0.39, hind: -0.42 };
  const landings = { left_hind: 0, left_front: 0.25, right_hind: 0.5, right_front: 0.75 };
  const bob = { amplitude: 0.012, cycles: 2, phase: 0.1 };
  const waves = [wag('y', 11, 1), wag('x', 4, 2, 0.3), flop(4, 2, 0.8)];
  return keyed(
    { name: 'walk', duration, speed: gait.stride / duration, bob, waves },
    evenly(duration, 20, (share) => ({
      ...STANDING,
      shift: [0.012 * sine(share - 0.15), -0.082, 0],
      chest: [0, -4 * sine(share), 2.5 * sine(share - 0.3)],
      hips: [0, -5 * sine(share + 0.25), 3 * sine(share - 0.05)],
      neck: [-6, 3 * sine(share), -1.5 * sine(share - 0.3)],
      head: [5, 2 * sine(share - 0.1), 2 * sine(share - 0.5)],
      ...tail([2, 18, 28, 32]),
      ...strides(share, gait, landings),
    })),
  );
}

/** A rotary gallop: the hind pair drives, the spine stretches in flight, and the front pair catches it. */
function run() {
  const duration = 0.6;
  const gait = { duty: 0.25, stride: 2.1, height: 0.15, curl: 85, front: 0.4, hind: -0.4 };
  const landings = { left_hind: 0, right_hind: 0.1, right_front: 0.5, left_front: 0.6 };
  const bob = { amplitude: 0.035, cycles: 2, phase: 0.4 };
  const waves = [wag('x', 11, 1, 0.45), wag('y', 4, 1, 0.1), flop(10, 1, 0.3)];
  return keyed(
    { name: 'run', duration, speed: rounded(gait.stride / duration, 3), bob, waves },
    evenly(duration, 20, (share) => {
      const gather = sine(share + 0.33);
      const pitch = 7 * sine(share - 0.45);
      return {
        ...STANDING,
        shift: [0, -0.075, 0],
        body: [pitch, 0, 0],
        chest: [2 + 9 * gather, 0, 0],
        hips: [-3 - 15 * gather, 0, 0],
        neck: [2 - 0.5 * (pitch + 9 * gather), 0, 0],
        head: [-3 - 0.3 * (pitch + 9 * gather), 0, 0],
        jaw: [22 + 6 * gather, 0, 0],
        ...pair('ear', [-28, 18, -16]),
        ...tail([14 + 10 * gather, 4, 6, 10]),
        ...strides(share, gait, landings),
      };
    }),
  );
}

/** Looks one way and the other, with a flick of the ear. @type {(name: string, base: Figure, sweep: number) => object} */
function resting(name, base, sweep) {
  /** @type {(yaw: number, tilt: number) => Figure} */
  const glance = (yaw, tilt) => ({
    ...base,
    neck: [base.neck[0], yaw * 0.4, 0],
    head: [base.head[0], yaw * 0.6, tilt],
  });
  const bob = { amplitude: 0.006, cycles: 2, phase: 0 };
  const waves = [wag('y', sweep, 2), wag('x', 3, 1, 0.2)];
  const [aside, across] = [glance(24, -11), glance(-14, 7)];
  // Keys fall on the turns of the breath, so that the legs take it up.
  return keyed({ name, duration: 6, bob, waves, blinks: [0.9, 3.2, 5.3] }, [
    [0, base],
    [0.75, base],
    [1.5, aside],
    [2.25, aside],
    [2.4, { ...aside, left_ear: [-25, 40, -30] }],
    [2.6, aside],
    [3, aside],
    [3.75, across],
    [4.5, across],
    [5.25, base],
  ]);
}

/** From standing at 0 to seated at 1. The hind paws step in under the body, one after the other. @param {number} share */
function sitting(share) {
  const figure = between(STANDING, SEATED, ramp(share, 0.05, 0.95));
  for (const [name, start] of /** @type {const} */ ([
    ['left_hind', 0],
    ['right_hind', 0.25],
  ])) {
    const step = ramp(share, start, start + 0.375);
    const [x, , z] = between(STANDING, SEATED, step)[name];
    figure[name] = [x, 0.07 * sine(step / 2), z, 0, figure[name][4]];
  }
  figure.head[0] += 9 * sine(share / 2);
  return figure;
}

/** Crouches, wiggles, springs up to bat at something, and lands on it. */
function pounce() {
  /** @type {Figure} */
  const crouch = {
    ...STANDING,
    shift: [0, -0.21, -0.08],
    body: [15, 0, 0],
    hips: [6, 0, 0],
    neck: [-4, 0, 0],
    head: [-10, 0, 0],
    ...pair('ear', [14, 0, -8]),
    ...tail([30, 18, 12, 12]),
  };
  /** @param {number} side */
  const wiggle = (side) => ({ ...crouch, hips: [6, 11 * side, 7 * side] });
  /** @type {(y: number, pitch: number, front: number[], hind: number[]) => Figure} */
  const leap = (y, pitch, front, hind) => ({
    ...STANDING,
    shift: [0, y, 0],
    body: [pitch, 0, 0],
    head: [-0.35 * pitch, 0, 0],
    jaw: [28, 0, 0],
    ...pair('ear', [-20, 14, -22]),
    ...pair('front', front),
    ...pair('hind', hind),
    ...tail([-0.5 * pitch, 8, 14, 20]),
  });
  const coiled = { ...crouch, shift: [0, -0.27, -0.12], body: [-3, 0, 0], hips: [-8, 0, 0], head: [-4, 0, 0] };
  return keyed({ name: 'pounce', duration: 2.6, loop: false, waves: [wag('y', 13, 5)], blinks: [2.05] }, [
    [0, STANDING],
    [0.2, between(STANDING, crouch, 0.55)],
    [0.4, crouch],
    ...[1, -1, 1, -1].map((side, i) => /** @type {[number, Figure]} */ ([0.55 + 0.15 * i, wiggle(side)])),
    [1.2, { ...coiled, ...pair('hind', [0.225, 0, -0.42, 0, -45]) }],
    [1.35, leap(0.1, -30, [0.2, 0.45, 0.55, 50, 0], [0.225, 0, -0.42, 20, 5])],
    [1.5, leap(0.34, -32, [0.3, 1.02, 0.85, -45, 0], [0.25, 0.17, -0.48, 55, 25])],
    [1.62, leap(0.44, -8, [0.24, 0.82, 0.88, -25, 0], [0.27, 0.52, -0.5, 45, 5])],
    [1.76, leap(0.31, 18, [0.18, 0.23, 0.62, 0, 0], [0.25, 0.58, -0.65, 60, 25])],
    [1.88, leap(0.03, 22, STANDING.left_front, [0.225, 0.3, -0.52, 35, 10])],
    [2, { ...crouch, shift: [0, -0.19, 0.03], body: [9, 0, 0], head: [8, 0, 0], jaw: [10, 0, 0] }],
    [2.15, between(STANDING, crouch, 0.5)],
    [2.35, { ...STANDING, head: [2, 0, -9] }],
    [2.6, STANDING],
  ]);
}

/** Drops, rolls right over with its paws in the air, and gets up: a whole turn between the first key and last. */
function roll() {
  const limbless = Object.fromEntries(Object.entries(STANDING).filter(([name]) => !(name in LEGS)));
  /** @type {(turn: number, x: number, y: number, kick?: number) => Figure} */
  const curled = (turn, x, y, kick) => {
    const [open, beat] = kick === undefined ? [0, 0] : [1, kick];
    /** @type {Figure} */
    const figure = {
      ...limbless,
      shift: [x, y, 0],
      body: [0, 0, turn],
      hips: [0, 14 * beat, 0],
      ...tail([-10, -8, 6, 12]),
    };
    Object.assign(figure, { neck: [22 * open, 0, 0], head: [14 * open, 0, 18 * beat], jaw: [26 * open, 0, 0] });
    for (const [side, way] of /** @type {const} */ ([
      ['left', 1],
      ['right', -1],
    ])) {
      figure[`${side}_arm`] = [50 - 55 * open + 22 * beat * way, 0, 8 * open * way];
      figure[`${side}_forearm`] = [-130 + 85 * open, 0, 0];
      figure[`${side}_front_paw`] = [80 - 15 * open, 0, 0];
      figure[`${side}_thigh`] = [-70 + 35 * open - 20 * beat * way, 0, 14 * open * way];
      figure[`${side}_shin`] = [130 - 60 * open, 0, 0];
      figure[`${side}_hock`] = [-125 + 70 * open, 0, 0];
      figure[`${side}_hind_paw`] = [65 - 35 * open, 0, 0];
    }
    return figure;
  };
  /** @type {Figure} */
  const low = { ...STANDING, shift: [0, -0.33, 0], ...pair('hind', [0.225, 0, -0.42, 0, -55]) };
  /** @param {Figure} figure */
  const turned = (figure) => ({ ...figure, body: [0, 0, 360] });
  return keyed({ name: 'roll', duration: 3.2, loop: false, waves: [wag('y', 14, 5)], blinks: [0.7, 2.45] }, [
    [0, STANDING],
    [0.2, between(STANDING, low, 0.5)],
    [0.4, low],
    [0.75, curled(85, -0.22, -0.4)],
    [1.1, curled(165, -0.4, -0.34, 1)],
    [1.35, curled(190, -0.45, -0.34, -1)],
    [1.6, curled(168, -0.4, -0.34, 1)],
    [1.85, curled(192, -0.42, -0.34, -1)],
    [2.25, curled(280, -0.25, -0.38)],
    [2.6, turned(low)],
    [2.85, turned(between(STANDING, low, 0.45))],
    [3.2, turned(STANDING)],
  ]);
}

export const clips = [
  resting('idle', STANDING, 12),
  walk(),
  run(),
  keyed({ name: 'sit', duration: 1, loop: false }, evenly(1, 9, sitting, 8)),
  resting('seated', SEATED, 15),
  keyed(
    { name: 'stand', duration: 0.8, loop: false },
    evenly(0.8, 9, (share) => sitting(1 - share), 8),
  ),
  pounce(),
  roll(),
];

export const states = [
  { name: 'stand', clip: 'idle' },
  { name: 'walk', clip: 'walk' },
  { name: 'run', clip: 'run' },
  { name: 'sit', enter: 'sit', clip: 'seated', exit: 'stand' },
  { name: 'pounce', clip: 'pounce' },
  { name: 'roll', clip: 'roll' },
];
