// The tiger's parts and markings. Lengths are in metres; it has a cub's large head and paws.

const FUR = '#f5861f';
const CREAM = '#fff1da';
const INK = '#33190f';
const PINK = '#f2808a';

/** @typedef {import('./poser.js').Part} Part */

/** @type {(color: string, ...numbers: number[]) => object} */
export const ellipse = (color, ...numbers) => ({ color, ellipse: numbers });
/** @type {(color: string, ...numbers: number[]) => object} */
export const stroke = (color, ...numbers) => ({ color, stroke: numbers });
/** @type {(color: string, ...numbers: number[]) => object} */
export const polygon = (color, ...numbers) => ({ color, polygon: numbers });

/** A part for each side, from the left one. @param {(side: string, x: number) => Part[]} make */
export const bothSides = (make) => [...make('left', 1), ...make('right', -1)];

const belly = polygon(CREAM, -10, 80, 25, 77, 50, 76, 75, 77, 110, 80, 110, 110, -10, 110);
/** A stripe down the flank, which meets the one across the back. @type {(x: number, end: number) => object} */
const rib = (x, end) => stroke(INK, x, -8, 13, x, 8, 13, x + 3, end * 0.55, 10, x - 2, end, 1);
/** @param {number} y */
const saddle = (y) => stroke(INK, -8, 100 - y, 13, 10, 100 - y, 13, 50, 95 - y, 15);
/** @type {(y: number, width: number, end: number) => object} */
const flash = (y, width, end) => stroke(INK, 108, y - 2, width, 75, y + 2, width * 0.85, end, y, 1);

export const pictures = [
  { name: 'flank', shapes: [belly, rib(30, 62), rib(68, 50)] },
  { name: 'back', symmetric: true, shapes: [saddle(30), saddle(68)] },
  { name: 'belly', shapes: [ellipse(CREAM, 50, 50, 99, 99)] },
  { name: 'bib', shapes: [ellipse(CREAM, 50, 100, 100, 22), ellipse(CREAM, 50, 80, 42, 75)] },
  {
    name: 'rump',
    symmetric: true,
    shapes: [ellipse(CREAM, 50, 100, 100, 22), stroke(INK, 4, 38, 9, 32, 48, 1)],
  },
  { name: 'limb', shapes: [flash(42, 11, 28), flash(68, 10, 42)] },
  { name: 'limb back', symmetric: true, shapes: [flash(42, 11, 56), flash(68, 10, 60)] },
  { name: 'toes', symmetric: true, shapes: [stroke('#c9a386', 36, -8, 4, 36, 70, 3)] },
  { name: 'toes above', symmetric: true, shapes: [stroke('#c9a386', 36, 76, 1, 36, 108, 4)] },
  {
    name: 'pads',
    symmetric: true,
    shapes: [ellipse(PINK, 50, 40, 23, 18), ellipse(PINK, 25, 68, 9, 9), ellipse(PINK, 50, 76, 10, 9)],
  },
  { name: 'ring', shapes: [stroke(INK, 50, -20, 28, 50, 120, 28)] },
  { name: 'ring above', shapes: [stroke(INK, -20, 50, 28, 120, 50, 28)] },
  {
    name: 'face',
    symmetric: true,
    shapes: [
      ellipse(CREAM, 50, 104, 68, 33),
      ellipse(CREAM, 27.5, 48, 15, 19),
      stroke(INK, 50, -8, 7, 50, 14, 6, 50, 36, 1),
      stroke(INK, 34, 9, 1, 50, 12, 7),
      stroke(INK, 40, 22, 1, 50, 24, 5),
      stroke(INK, -8, 32, 10, 3, 33, 9, 12, 38, 1),
      stroke(INK, -8, 56, 10, 2, 56, 8, 9, 59, 1),
    ],
  },
  {
    name: 'cheek',
    shapes: [
      ellipse(CREAM, 10, 108, 80, 26),
      stroke(INK, -8, 32, 10, 15, 30, 10, 52, 36, 1),
      stroke(INK, -8, 56, 10, 15, 53, 10, 46, 56, 1),
      stroke(INK, 76, -8, 12, 80, 20, 11, 74, 55, 1),
    ],
  },
  {
    name: 'crown',
    symmetric: true,
    shapes: [
      stroke(INK, 50, 108, 7, 50, 66, 2),
      stroke(INK, 26, 60, 1, 50, 54, 11),
      stroke(INK, -8, 24, 12, 50, 28, 12),
    ],
  },
  { name: 'nape', symmetric: true, shapes: [stroke(INK, 16, 34, 1, 50, 26, 12), stroke(INK, 24, 60, 1, 50, 54, 11)] },
  { name: 'ear', shapes: [ellipse(CREAM, 50, 58, 32, 38), ellipse('#f7a9a4', 50, 64, 20, 27)] },
  { name: 'ear back', shapes: [ellipse(INK, 50, 30, 70, 52), ellipse(CREAM, 50, 42, 16, 16)] },
  {
    name: 'eye',
    shapes: [
      ellipse(INK, 50, 50, 48, 48),
      ellipse('#c8801f', 50, 57, 38, 35),
      ellipse('#1c0e0a', 50, 46, 37, 37),
      ellipse('#ffffff', 35, 30, 15, 14),
      ellipse('#ffffff', 66, 66, 7, 6),
    ],
  },
  {
    name: 'muzzle',
    symmetric: true,
    shapes: [
      stroke(INK, 50, 10, 6, 50, 52, 6, 43, 72, 6, 33, 80, 6, 21, 76, 6, 11, 58, 4),
      ellipse('#b98f72', 22, 30, 2.5, 5),
      ellipse('#b98f72', 12, 16, 2.5, 5),
    ],
  },
  { name: 'tongue', shapes: [ellipse('#7d2a2e', 50, 45, 38, 48), ellipse(PINK, 50, 62, 28, 32)] },
];

/** @param {string} picture */
const flanks = (picture) => ({ left: picture, right: picture });
const trunk = { ...flanks('flank'), top: 'back', bottom: 'belly' };
const limb = { ...flanks('limb'), back: 'limb back' };

/** @type {(name: string, parent: string | undefined, pivot: number[], center: number[], size: number[], bevel: number, more?: object) => Part} */
export const box = (name, parent, pivot, center, size, bevel, more = {}) => ({
  name,
  parent,
  pivot,
  center,
  size,
  bevel,
  color: FUR,
  ...more,
});

export const PAW_HEIGHT = 0.1;

/** @type {(name: string, parent: string, drop: number) => Part} */
const paw = (name, parent, drop) =>
  box(name, parent, [0, -drop, 0], [0, -0.035, 0.04], [0.225, 0.13, 0.28], 0.05, {
    color: CREAM,
    paint: { front: 'toes', top: 'toes above', bottom: 'pads' },
    paw: true,
  });

export const TAIL = ['tail_1', 'tail_2', 'tail_3', 'tail_4'];

const head = [
  box('neck', 'chest', [0, 0.1, 0.3], [0, 0.02, 0.08], [0.44, 0.44, 0.34], 0.12, {
    paint: { front: 'bib', bottom: 'belly' },
    bob_lag: 0.08,
    look: 0.35,
  }),
  box('head', 'neck', [0, 0.12, 0.16], [0, 0.1, 0.15], [0.72, 0.6, 0.54], 0.115, {
    paint: { front: 'face', ...flanks('cheek'), top: 'crown', back: 'nape', bottom: 'belly' },
    bob_lag: 0.08,
    look: 0.65,
  }),
  {
    name: 'eyes',
    parent: 'head',
    pivot: [0, 0.1, 0.424],
    color: INK,
    blinks: true,
    decals: [1, -1].map((x) => ({ picture: 'eye', center: [0.158 * x, 0, 0], size: [0.165, 0.17] })),
  },
  box('snout', 'head', [0, -0.055, 0.42], [0, 0, 0.04], [0.32, 0.17, 0.18], 0.045, {
    color: CREAM,
    decals: [{ picture: 'muzzle', center: [0, -0.002, 0.133], size: [0.24, 0.1] }],
  }),
  box('nose', 'head', [0, 0.01, 0.525], [0, 0, 0], [0.115, 0.07, 0.08], 0.03, { color: PINK }),
  box('jaw', 'head', [0, -0.14, 0.36], [0, -0.012, 0.07], [0.21, 0.075, 0.2], 0.032, {
    color: CREAM,
    paint: { top: 'tongue' },
  }),
  ...bothSides((side, x) => [
    box(`${side}_ear`, 'head', [0.25 * x, 0.35, 0.1], [0, 0.075, 0], [0.23, 0.21, 0.13], 0.062, {
      paint: { front: 'ear', back: 'ear back' },
    }),
    box(`${side}_ruff`, 'head', [0.28 * x, -0.075, 0.27], [0.055 * x, 0, 0], [0.22, 0.17, 0.15], 0.05, {
      color: CREAM,
    }),
  ]),
];

/** @type {Part[]} */
export const parts = [
  box('body', undefined, [0, 0.76, 0], [0, 0, 0], [0.55, 0.51, 0.52], 0.11, { paint: trunk }),
  box('chest', 'body', [0, 0, 0.14], [0, 0, 0.21], [0.6, 0.58, 0.52], 0.13, { paint: { ...trunk, front: 'bib' } }),
  ...head,
  ...bothSides((side, x) => [
    box(`${side}_arm`, 'chest', [0.215 * x, -0.08, 0.25], [0, -0.11, 0], [0.22, 0.44, 0.26], 0.08, { paint: limb }),
    box(`${side}_forearm`, `${side}_arm`, [0, -0.28, 0], [0, -0.125, 0], [0.19, 0.39, 0.2], 0.065, { paint: limb }),
    paw(`${side}_front_paw`, `${side}_forearm`, 0.3),
  ]),
  box('hips', 'body', [0, 0, -0.14], [0, 0.005, -0.2], [0.57, 0.55, 0.5], 0.13, { paint: { ...trunk, back: 'rump' } }),
  ...bothSides((side, x) => [
    box(`${side}_thigh`, 'hips', [0.225 * x, 0, -0.25], [0, -0.1, 0], [0.23, 0.46, 0.35], 0.1, { paint: limb }),
    box(`${side}_shin`, `${side}_thigh`, [0, -0.26, 0], [0, -0.11, 0], [0.19, 0.37, 0.21], 0.07, { paint: limb }),
    box(`${side}_hock`, `${side}_shin`, [0, -0.24, 0], [0, -0.065, 0], [0.175, 0.26, 0.17], 0.06),
    paw(`${side}_hind_paw`, `${side}_hock`, 0.16),
  ]),
  ...TAIL.map((name, link) => {
    const width = [0.12, 0.125, 0.13, 0.15][link];
    const look =
      link === 3 ? { color: INK } : { paint: { ...flanks('ring'), top: 'ring above', bottom: 'ring above' } };
    const pivot = link ? [0, 0, -0.21] : [0, 0.16, -0.41];
    return box(name, link ? TAIL[link - 1] : 'hips', pivot, [0, 0, -0.1], [width, width, 0.29], 0.05, look);
  }),
];
