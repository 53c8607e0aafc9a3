// The tiled layers of the side view: ground, blocks and hills. Wide drawings are cut into cells by the demo,
// and all of one kind meet at the same height, so any may follow any other, flipped or not.
import { berry, flower, foliage, mushroom, tuft } from './plants.js';
import {
  at,
  below,
  box,
  dice,
  disc,
  drawing,
  gradient,
  line,
  moved,
  outline,
  oval,
  shape,
  star,
  strip,
  times,
  within,
} from './svg.js';

const DIRT = '#b9713f';
const DEEP = '#93522f';

/** @type {(x: number, y: number, r: number, face: string, shade: string) => string} */
const pebble = (x, y, r, face, shade) => oval(x, y + 1.6, r * 1.3, r, shade) + oval(x, y, r * 1.3, r, face);

/** @type {(surface: (x: number) => number, seed: number) => string} */
function turf(surface, seed) {
  const roll = dice(seed);
  /** @type {(depth: number) => (x: number) => number} */
  const scallops = (depth) => (x) => surface(x) + depth + 9 * Math.abs(Math.cos((x * Math.PI) / 32)) ** 0.7;
  return (
    times(7, (i) => {
      const x = 20 + i * 36 + roll(-5, 5);
      return at(x, surface(x) + 2, roll(0.5, 0.85), tuft(i % 2 ? '#7fdc4f' : '#58c248'));
    }) +
    below(256, surface, '#a4ee62') +
    below(256, (x) => surface(x) + 6, '#6fd348') +
    below(256, scallops(12), '#4db944') +
    below(256, scallops(19), '#8c4d2c') +
    below(256, scallops(25), DIRT)
  );
}

function fence() {
  const posts = times(4, (i) =>
    at(i * 32, 0, 1, shape('M-7 6V-36L0-45L7-36V6Z', '#fffaf0'), shape('M3 6V-41L7-36V6Z', '#e8d9c4')),
  );
  return box(-14, -31, 124, 7, 3, '#e2cfb4') + box(-14, -15, 124, 7, 3, '#e2cfb4') + posts;
}

const bush = () =>
  foliage(
    [
      [-30, -8, 19],
      [30, -7, 18],
      [-10, -22, 23],
      [13, -16, 21],
    ],
    ['#238f52', '#36ad58', '#62cb68'],
  ) +
  berry(-26, -14, '#ff5d73') +
  berry(-4, -29, '#ff5d73') +
  berry(8, -12, '#ff5d73') +
  berry(29, -13, '#ff5d73');

const sign = () =>
  box(-4, -50, 8, 56, 3, '#9a5b33') +
  shape('M-26-56H16L30-42L16-28H-26Z', '#f0b46c', outline('#9a5b33', 3.5)) +
  line('M-15-42H12M5-49L12-42L5-35', '#fffaf0', 4.5);

const SCENERY = [
  at(60, 80, 1, flower('#fff', 28)) + at(86, 80, 0.8, flower('#ff8fb3', 26)) + at(190, 80, 0.9, flower('#fff', 24)),
  at(120, 80, 1.15, bush()) + at(205, 80, 0.8, flower('#ffe14d', 26, '#ff8c42')),
  at(80, 80, 1, fence()) + at(48, 80, 0.9, flower('#b79bff', 30)),
  at(150, 80, 1.1, mushroom('#ff5a5f')) + at(180, 80, 0.65, mushroom('#ff9248')),
  at(110, 80, 1, sign()) + at(150, 80, 0.8, flower('#ff8fb3', 22)),
  at(200, 80, 0.85, flower('#ffe14d', 30, '#ff8c42')),
];

/** @type {(seed: number, face: string, shade: string) => string} */
function gravel(seed, face, shade) {
  const roll = dice(seed);
  return (
    pebble(roll(14, 50), roll(10, 20), roll(3, 6.5), face, shade) +
    disc(roll(8, 56), roll(26, 32), 1.8, shade) +
    disc(roll(6, 58), roll(4, 30), 1.4, face)
  );
}

function soil() {
  const wave =
    below(64, (x) => 44 + 4 * Math.cos((x * Math.PI) / 32), '#a66137') +
    below(64, (x) => 56 + 3 * Math.cos((x * Math.PI) / 32), DEEP);
  const light = (/** @type {number} */ seed) => box(-1, -1, 66, 66, 0, DIRT) + gravel(seed, '#d6935a', '#9d5c33');
  const dark = box(-1, -1, 66, 66, 0, DEEP);
  const bone = moved(
    'translate(32 30) rotate(-24)',
    box(-13, -3.5, 26, 7, 0, '#f3dfbd'),
    ...[-14, 14].map((x) => disc(x, -4, 4.6, '#f3dfbd') + disc(x, 4, 4.6, '#f3dfbd')),
  );
  const gem = at(
    32,
    30,
    1,
    shape('M-12-3L-6-10H6L12-3L0 12Z', '#4fd8e8'),
    shape('M-12-3L-6-10H6L12-3Z', '#b5f6fb'),
    shape('M0 12L5-3H12Z', '#2cb0cf'),
  );
  return [
    strip('dirt', 64, 64, [1, 2, 3, 4].map(light)),
    strip(
      'seam',
      64,
      64,
      [5, 6, 7, 8].map((seed) => light(seed) + wave),
    ),
    strip('deep', 64, 64, [
      ...[9, 10, 11, 12].map((seed) => dark + at(0, (seed % 3) * 12, 1, gravel(seed, '#ad6a3e', '#7b4226'))),
      dark + bone,
      dark + gem,
    ]),
  ];
}

function blocks() {
  const body =
    box(0, 0, 48, 48, 7, '#c9780c') +
    gradient('linear', ['#ffe14f', '#ffb921'], (fill) => box(2, 2, 44, 44, 5.5, fill)) +
    shape('M2 39Q2 41 7 41H41Q46 41 46 39V41Q46 46 41 46H7Q2 46 2 41Z', '#f09a14') +
    line('M6.5 14V9.5Q6.5 6.5 9.5 6.5H24', '#fff8c4', 3);
  const rivets = times(4, (i) => disc(i % 2 ? 35 : 13, i < 2 ? 14 : 33, 2.3, '#e08f12'));
  const starred =
    at(24, 26, 1, shape(star(12, 6), '#e08f12', outline('#e08f12', 3))) +
    at(24, 23.5, 1, shape(star(12, 6), '#fff', outline('#fff', 3)));
  const face =
    oval(17, 21, 2.6, 3.8, '#7a4208') +
    oval(31, 21, 2.6, 3.8, '#7a4208') +
    line('M19 29Q24 34.5 29 29', '#7a4208', 2.6) +
    oval(10.5, 28, 3.6, 2.4, '#ff8a5c') +
    oval(37.5, 28, 3.6, 2.4, '#ff8a5c');
  /** @type {(frame: number) => string} */
  const coin = (frame) => {
    const width = Math.max(Math.abs(Math.cos((frame * Math.PI) / 8)), 0.06);
    const side = 4 * Math.sin((frame * Math.PI) / 8) * (frame > 4 ? -1 : 1);
    const front = moved(
      `translate(${-side / 2} 0) scale(${width} 1)`,
      disc(0, 0, 15, '#ffd83d'),
      disc(0, 0, 11, '#f7ae1e'),
      shape(star(7, 3.4), '#fff6bd', outline('#fff6bd', 1.5)),
    );
    return at(
      24,
      24,
      1,
      times(5, (i) => oval(side * (i / 4 - 0.5), 0, 15 * width + 1.5, 16.5, '#c9780c')),
      front,
    );
  };
  return [
    strip('blocks', 48, 48, [body + rivets, body + starred, body + face]),
    strip('coin', 48, 48, [0, 1, 2, 3, 4, 5, 6, 7].map(coin)),
  ];
}

/**
 * An apple about 200 wide, with the dimple of its stalk at the origin.
 * @type {(colours: string[], stalk: string, leaves: string[], ...marks: string[]) => string}
 */
function apple([shade, skin, glint], stalk, [leaf, vein], ...marks) {
  const body =
    'M0 2C18-20 58-24 82 0C108 26 108 76 94 116C82 152 62 190 30 196H-30' +
    'C-62 190-82 152-94 116C-108 76-108 26-82 0C-58-24-18-20 0 2Z';
  return (
    line('M0 8Q-2-20 9-40', stalk, 8) +
    shape('M7-27C14-54 44-60 66-50C58-24 30-16 7-27Z', leaf) +
    line('M10-28Q30-42 52-46', vein, 2) +
    shape(body, shade) +
    within(
      shape(body, shade),
      at(-13, -7, 0.97, shape(body, skin)),
      line('M-24 4Q0 22 24 4', shade, 4),
      line('M-52 6Q-76 14-82 44', glint, 10),
      disc(-83, 63, 5, glint),
      ...marks,
    )
  );
}

/** @type {(colour: string) => string} */
const freckles = (colour) =>
  [
    [48, 38],
    [62, 52],
    [45, 58],
    [-30, 84],
    [-16, 94],
  ]
    .map(([x, y]) => oval(x, y, 2.2, 3.4, colour))
    .join('');

/** @type {(x: number, y: number) => string} */
const roundWindow = (x, y) =>
  at(x, y, 1, disc(0, 0, 12, '#fff4e0'), disc(0, 0, 9, '#8fdcf5'), line('M-9 0H9M0-9V9', '#fff4e0', 2));

function hills() {
  const leaves = ['#47b26b', '#8be08d'];
  /** @type {(colours: string[], ...marks: string[]) => string} */
  const fruit = (colours, ...marks) => apple(colours, '#96684f', leaves, ...marks);
  const red = ['#e85d6c', '#ff7b7b', '#ffc2b8'];
  const green = ['#7cc657', '#a3de68', '#e2f9b0'];
  const gold = ['#f5a15c', '#ffc077', '#ffebc2'];
  const cottage = [
    roundWindow(-34, 58),
    roundWindow(34, 58),
    box(-17, 82, 34, 80, 17, '#fff4e0'),
    box(-13, 86, 26, 80, 13, '#b8785a'),
    disc(6, 108, 2, '#ffe08a'),
  ];
  const groups = [
    at(412, 236, 0.85, fruit(green, freckles(green[0]))) + at(204, 116, 1.7, fruit(red, ...cottage)),
    at(310, 138, 1.6, fruit(green, freckles(green[0]))) + at(112, 244, 0.9, fruit(red, freckles(red[2]))),
    at(170, 186, 1.3, fruit(gold, freckles(gold[0]))) + at(378, 226, 1.05, fruit(red, freckles(red[2]))),
  ];
  return groups.map((group, index) => {
    const roll = dice(index + 20);
    /** @type {(base: number, swell: number, waves: number) => (x: number) => number} */
    const rolling = (base, swell, waves) => (x) => base + swell * (1 - Math.cos((x * waves * Math.PI) / 256));
    const shrubs = times(3, (i) =>
      at(
        70 + i * 186 + roll(-24, 24),
        356,
        roll(0.8, 1.1),
        foliage(
          [
            [-22, -4, 17],
            [22, -2, 15],
            [0, -14, 21],
          ],
          ['#45b283', '#58c48b', '#86dca2'],
        ),
      ),
    );
    const daisies = times(12, () => disc(roll(12, 500), roll(392, 436), roll(1.6, 2.6), '#eafbd8'));
    return drawing(
      `hills${index}`,
      512,
      448,
      group,
      shrubs,
      below(512, rolling(340, 6, 1 + (index % 2)), '#74d394'),
      below(512, rolling(388, -9, 2 - (index % 2)), '#5fc488'),
      daisies,
    );
  });
}

function farHills() {
  /** @type {(x: number, y: number, scale: number, colours: string[]) => string} */
  const hazy = (x, y, scale, colours) => at(x, y, scale, apple(colours, colours[0], [colours[0], colours[1]]));
  const [back, front] = [
    ['#84c6e6', '#95d2ed', '#bde6f6'],
    ['#79cbcb', '#8cd8d2', '#b8ece3'],
  ];
  const land = below(384, (x) => 262 + 9 * Math.cos((x * Math.PI) / 96), '#8fdac3');
  return [
    drawing('far0', 384, 320, hazy(250, 78, 1.2, back), hazy(104, 160, 0.9, front), land),
    drawing('far1', 384, 320, hazy(120, 112, 1.05, back), hazy(284, 178, 0.8, front), land),
  ];
}

/** @type {(x: number) => number} */
const slope = (x) => 112 + 32 * Math.cos((Math.min(Math.max(x, 0), 256) * Math.PI) / 256);

export const meadowTiles = () => [
  ...hills(),
  ...farHills(),
  drawing(
    'slope',
    256,
    192,
    at(196, slope(196), 0.85, flower('#fff', 26)),
    turf(slope, 9),
    pebble(200, 160, 5, '#d6935a', '#9d5c33'),
  ),
  ...SCENERY.map((scenery, index) =>
    drawing(
      `flat${index}`,
      256,
      128,
      scenery,
      turf(() => 80, index),
    ),
  ),
  ...soil(),
  ...blocks(),
];
