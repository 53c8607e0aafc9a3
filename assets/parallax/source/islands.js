// The top-down scene. Each terrain has sixteen tiles, one for every way that its four corners can be in or out.
import { berry, blossom, foliage, mushroom, tuft } from './plants.js';
import { at, box, dice, disc, drawing, line, moved, outline, oval, shape, strip, times } from './svg.js';
import { clouds } from './characters.js';

// Each edge runs on past its cell, at right angles to it, so that rims and shadows meet those of the next.
const CORNER = ['M32-24V0Q32 8 20 20T0 32H-24', 'V-24Z'];
const SIDE = ['M88 32H64Q56 32 48 34T32 33T16 30T0 32H-24', 'V-24H88Z'];
const NOTCH = ['M88 32H64Q56 32 44 44T32 64V88', 'H-24V-24H88Z'];

/**
 * The edges of a tile and how far each is turned. Bit 0 is the top left corner, and the rest follow clockwise.
 * @type {(corners: number) => [string[], number][]}
 */
function edgesOf(corners) {
  return [0, 1, 2, 3].flatMap((turn) => {
    const turned = ((corners >> turn) | (corners << (4 - turn))) & 15;
    const edge = { 1: CORNER, 5: CORNER, 3: SIDE, 11: NOTCH }[turned];
    return edge ? [/** @type {[string[], number]} */ ([edge, turn * 90])] : [];
  });
}

/**
 * Coats go on in order. Each is a colour, how far it spreads past the edge, and how far it drops.
 * @type {(name: string, coats: [string, number, number][]) => import('./svg.js').Drawing}
 */
function terrain(name, coats) {
  /** @type {(corners: number) => string} */
  const tile = (corners) =>
    corners === 15
      ? box(-1, -1, 66, 66, 0, coats[coats.length - 1][0])
      : coats
          .map(([colour, spread, drop]) =>
            edgesOf(corners)
              .map(([edge, angle]) =>
                moved(
                  `translate(0 ${drop}) rotate(${angle} 32 32)`,
                  shape(edge.join(''), colour, outline(colour, 2 * spread)),
                ),
              )
              .join(''),
          )
          .join('');
  return strip(
    name,
    64,
    64,
    Array.from({ length: 16 }, (_, corners) => tile(corners)),
  );
}

function sea() {
  const water = box(-1, -1, 66, 66, 0, '#2fa8e0');
  /** @type {(frame: number) => string} */
  const wave = (frame) => {
    const swell = Math.sin(((frame + 0.5) * Math.PI) / 12);
    return at(
      26 + frame,
      34 - 3 * swell,
      0.6 + 0.4 * swell,
      line('M-16 2Q-8 4-5-3Q0 5 5-3Q8 4 16 2', '#a8e9fb', 3, { opacity: swell ** 2 }),
    );
  };
  return [
    drawing('sea', 64, 64, water),
    strip(
      'waves',
      64,
      64,
      Array.from({ length: 12 }, (_, frame) => water + wave(frame)),
    ),
  ];
}

/** @type {(width: number) => string} */
const shadow = (width) => oval(4, 0, width, width * 0.36, '#0b4a3a38');

/** @type {(colours: string[], fruit?: string) => string} */
const tree = (colours, fruit) =>
  shadow(34) +
  shape('M-9 2Q-5-10-6-30H6Q5-10 9 2Q0 6-9 2Z', '#9a6238') +
  box(-6, -26, 12, 10, 0, '#7a4a2a') +
  foliage(
    [
      [-22, -44, 21],
      [22, -44, 21],
      [0, -38, 19],
      [-11, -68, 22],
      [13, -65, 22],
    ],
    colours,
  ) +
  (fruit ? berry(-22, -46, fruit) + berry(2, -72, fruit) + berry(22, -52, fruit) + berry(-1, -42, fruit) : '');

const pine = () =>
  shadow(28) +
  box(-5, -18, 10, 21, 3, '#82502e') +
  times(3, (i) =>
    at(
      0,
      -16 - i * 22,
      1 - i * 0.21,
      shape('M0-44L30-2Q0 10-30-2Z', '#16785a', outline('#16785a', 6)),
      shape('M0-44L9-3Q-12 0-29-5Z', '#27996a', outline('#27996a', 4)),
    ),
  );

const palm = () =>
  shadow(24) +
  line('M0 0Q-2-34 8-62', '#b9824c', 10) +
  line('M0 0Q-2-34 8-62', '#9a6238', 10, { 'stroke-dasharray': '2 8', 'stroke-linecap': 'butt' }) +
  [
    [1, 22],
    [-1, 22],
    [1, -14],
    [-1, -14],
    [1, -54],
    [-1, -50],
  ]
    .map(([side, angle], i) =>
      moved(
        `translate(6 -66) scale(${side} 1) rotate(${angle})`,
        shape('M0 0C10-18 32-16 39 6C26-2 14 4 0 0Z', i < 2 ? '#219652' : '#3cb95c'),
      ),
    )
    .join('') +
  disc(2, -61, 4.6, '#7a4a2a') +
  disc(11, -60, 4.6, '#8d5832');

/** @type {(roof: string, shade: string) => string} */
const house = (roof, shade) =>
  shadow(42) +
  box(-31, -42, 62, 46, 4, '#fff4dd') +
  box(-31, -42, 62, 13, 0, '#e9d3b2') +
  box(13, -88, 11, 22, 2, '#b9a9a0') +
  shape('M-28-74H28L38-38H-38Z', roof, outline(roof, 6)) +
  line('M-30-62H30M-34-50H34', shade, 2) +
  line('M-39-36H39', shade, 4) +
  shape('M-20 4V-15A8 8 0 0 1-4-15V4Z', '#a5683c') +
  box(6, -23, 17, 15, 3, '#8fdcf5', outline('#a5683c', 2.5));

/** @type {(x: number, y: number, scale: number) => string} */
const rock = (x, y, scale) =>
  at(
    x,
    y,
    scale,
    shadow(17),
    shape('M-15 0L-11-14L2-19L13-11L16 0Q0 6-15 0Z', '#93a2b8', outline('#93a2b8', 3)),
    shape('M-11-13L2-18L10-11L-2-6L-13-5Z', '#c3cedd', outline('#c3cedd', 2)),
  );

function details() {
  /** @type {(seed: number, draw: string) => string} */
  const scatter = (seed, draw) => {
    const roll = dice(seed);
    return [
      [16, 22],
      [46, 30],
      [26, 50],
    ]
      .map(([x, y]) => at(x + roll(-5, 5), y + roll(-5, 5), roll(0.45, 0.62), draw))
      .join('');
  };
  const starfish = moved(
    'translate(30 32) rotate(18)',
    times(5, (i) => moved(`rotate(${i * 72})`, line('M0 0V-8', '#ff8a6b', 5))),
    disc(0, 0, 1.8, '#ffd9c7'),
  );
  return [
    strip('growth', 64, 64, [
      scatter(1, tuft('#58b946')),
      at(30, 38, 0.6, tuft('#58b946')),
      scatter(2, blossom('#fff')),
      scatter(3, blossom('#ff9ec7', '#fff')),
      scatter(4, blossom('#ffe14d', '#ff8c42')),
      at(28, 44, 0.55, shadow(16), mushroom('#ff5a5f')),
      rock(28, 40, 0.9) + rock(46, 48, 0.45),
    ]),
    strip('flotsam', 64, 64, [scatter(5, disc(0, 0, 3.5, '#e8c581')), scatter(6, disc(0, 0, 3, '#fff6d8')), starfish]),
  ];
}

const boat = () =>
  drawing(
    'boat',
    64,
    64,
    oval(32, 54, 28, 6, '#a8e9fb88'),
    shape('M10 44H54Q50 56 40 56H24Q14 56 10 44Z', '#b5653a'),
    line('M10 44H54', '#fff4dd', 3),
    line('M31 43V6', '#7a4a2a', 2.5),
    shape('M34 8Q52 22 52 39H34Z', '#fff'),
    shape('M28 14Q16 28 14 39H28Z', '#ff7a6b'),
  );

export const islands = () => [
  strip(
    'trees',
    96,
    112,
    [
      tree(['#238f52', '#3bb35a', '#74d571']),
      tree(['#2f9a45', '#56c04c', '#93e070'], '#ff4d5e'),
      tree(['#e56fa0', '#ff9ec7', '#ffd3e6']),
      pine(),
      at(-4, 0, 0.9, palm()),
      house('#f2665e', '#cf4a4c'),
      house('#5a8fe6', '#436fc4'),
    ].map((svg) => at(48, 95, 1, svg)),
  ),
  ...clouds(),
  ...sea(),
  terrain('shallows', [
    ['#3cb9e6', 12, 0],
    ['#55d0e8', 0, 0],
  ]),
  terrain('sand', [
    ['#84e4ec', 17, 2],
    ['#fff', 7, 2],
    ['#e8c581', 3, 2],
    ['#fbe3a4', 0, 0],
  ]),
  terrain('grass', [
    ['#e8c581', 3, 9],
    ['#b9713f', 1, 7],
    ['#4fae42', 2.5, 1],
    ['#7dd354', 0, 0],
  ]),
  terrain('woods', [
    ['#73cc50', 9, 0],
    ['#66c24e', 0, 0],
  ]),
  ...details(),
  boat(),
];
