// Writes the top-down example's map and its tilesets. Usage: node assets/examples/garden.js
import { writeFileSync } from 'node:fs';

import { noise, Pixels, writeSheet } from './pixels.js';

const folder = new URL('../../examples/topdown/art/', import.meta.url);
const [COLUMNS, ROWS] = [48, 32];
const [HOLE, PATH, POND, FENCES, TREES] = [7, 8, 24, 41, 44];

/** @param {number} kind from 0 to 6; the last two have flowers */
function lawn(kind) {
  const art = new Pixels(16, 16).paint((x, y) => (noise(x >> 1, y, kind) < 0.05 ? '7cc456' : '6cb54e'));
  for (let tuft = 0; tuft < kind % 3; tuft++) {
    const [x, y] = [1, 2].map((salt) => 2 + Math.floor(10 * noise(kind, tuft, salt)));
    art
      .fill([x, y, 1, 2], '55a046')
      .fill([x + 2, y - 1, 1, 3], '55a046')
      .fill([x + 1, y + 1, 1, 1], '55a046');
  }
  for (const [x, y] of kind > 4
    ? [
        [4, 4],
        [10, 10],
      ]
    : []) {
    const petal = kind === 5 ? 'fff6e0' : 'f68fa8';
    art
      .fill([x, y + 2, 1, 2], '3f8a45')
      .fill([x - 1, y, 3, 1], petal)
      .fill([x, y - 1, 1, 3], petal)
      .fill([x, y, 1, 1], 'f5c542');
  }
  return art;
}

/**
 * Sixteen tiles of something that meets the lawn. Bit n of a tile's number says that its corner n is within.
 * @param {string[]} rings from the lawn inward
 * @param {string} speck
 */
const shores = (rings, speck) =>
  Array.from({ length: 16 }, (_, corners) =>
    lawn(0).paint((x, y) => {
      const [u, v] = [(x + 0.5) / 16, (y + 0.5) / 16];
      const shares = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v];
      const within = shares.reduce((sum, share, n) => sum + share * ((corners >> n) & 1), 0.1 * noise(x >> 1, y >> 1));
      const ring = Math.floor((within - 0.36) / 0.1);
      return ring >= rings.length && noise(x >> 1, y, 5) < 0.04 ? speck : rings[Math.min(ring, rings.length - 1)];
    }),
  );

const hole = lawn(0)
  .ball([8, 9, 7.5, 6], ['7d5435', 'a9793f', 'c79a58'], 0.3)
  .ball([8, 8.5, 4.5, 3.2], ['6b4630', '432c2a', '432c2a']);
const ground = [...[0, 1, 2, 3, 4, 5, 6].map(lawn), hole];
ground.push(
  ...shores(['55a046', 'c79a58', 'dfba78'], 'c79a58'),
  ...shores(['55a046', 'dfba78', 'bfeaf0', '62bfe0', '479fd4'], '8fd8ec'),
);
writeSheet(new URL('ground.png', folder), ground, 8);

const post = () =>
  new Pixels(16, 32).fill([6, 15, 4, 14], 'a9703c').fill([6, 15, 2, 14], 'c98f4e').fill([6, 14, 4, 2], 'e6b873');
const fence = post().paint((x, y) => (x < 6 || x > 9) && { 18: 'c98f4e', 19: 'a9703c', 23: 'c98f4e', 24: 'a9703c' }[y]);
const lantern = post()
  .fill([7, 8, 2, 7], '4b4458')
  .fill([5, 3, 6, 6], 'ffd866')
  .fill([7, 4, 2, 4], 'fff6e0')
  .fill([4, 2, 8, 2], '4b4458');
const stone = new Pixels(16, 32).ball([8, 24, 6.5, 5.5], ['666d8a', '8b93ab', 'b3bccb'], 0.2);
writeSheet(
  new URL('fences.png', folder),
  [fence, lantern, stone].map((art) => art.finish('3d2c35', [8, 29, 8, 2.5])),
);

/** @param {string[]} leaves from dark to light */
function tree(leaves) {
  const art = new Pixels(48, 60)
    .fill([21, 36, 7, 18], '6b4630')
    .fill([21, 42, 3, 12], '8f6138')
    .fill([19, 52, 11, 2], '6b4630');
  for (const clump of [
    [24, 15, 13],
    [13, 24, 10],
    [35, 24, 10],
    [17, 33, 10, 8],
    [31, 33, 10, 8],
    [24, 23, 11, 10],
  ])
    art.ball(clump, leaves, 0.28);
  return art.finish('243b3a', [24, 53, 18, 6]);
}
const crowns = [
  ['2c6b45', '3f8a45', '62ad4a', '9ad160'],
  ['21594b', '2c7552', '449659', '74bd68'],
  ['a84a6e', 'd96f8e', 'f5a0b0', 'ffd6d6'],
];
writeSheet(new URL('trees.png', folder), crowns.map(tree));

/** @typedef {(x: number, y: number) => boolean} Region of the cells' corners */
/** @type {Region} */
const onPath = (x, y) => Math.abs(y - 19 - 2.5 * Math.sin(x / 5)) < 1.2 || Math.abs(x - 21 - 2 * Math.sin(y / 4)) < 1;
/** @type {Region} */
const inPond = (x, y) => Math.hypot((x - 41) / 1.5, y - 12) < 2.9 + 0.5 * Math.sin(x);
const cornersIn = (/** @type {Region} */ region, /** @type {number} */ x, /** @type {number} */ y) =>
  [0, 1, 2, 3].reduce((bits, n) => bits + (Number(region(x + (n & 1), y + (n >> 1))) << n), 0);
/** @type {Region} */
const isOpen = (x, y) =>
  cornersIn(onPath, x, y) + cornersIn(inPond, x, y) === 0 && ((y !== 15 && y !== 16) || x < 22 || x > 38);

/** @param {(x: number, y: number) => number} gidAt */
const cells = (gidAt) =>
  Array.from({ length: ROWS }, (_, y) => Array.from({ length: COLUMNS }, (_, x) => gidAt(x, y)).join()).join(',\n');
const groundCells = cells((x, y) => {
  const [path, pond] = [cornersIn(onPath, x, y), cornersIn(inPond, x, y)];
  return 1 + (pond ? POND + pond : path ? PATH + path : Math.floor(HOLE * noise(x, y, 1) ** 2));
});
const fenceCells = cells((x, y) => {
  if (!isOpen(x, y)) return 0;
  if (y === 13 && x > 24 && x < 35) return FENCES + (x === 25 || x === 34 ? 1 : 0);
  return noise(x, y, 2) < 0.015 ? FENCES + 2 : 0;
});
const trees = [];
for (let i = 0; i < (COLUMNS / 3) * (ROWS / 2); i++) {
  const [x, y] = [3 * ((i % (COLUMNS / 3)) + noise(i, 1)), 2 * (Math.floor(i / (COLUMNS / 3)) + noise(i, 2))];
  const isClearing = Math.abs(x - 30) < 8 && Math.abs(y - 16.5) < 5;
  if (isClearing || noise(i, 3) > 0.55 || ![-1, 0].every((up) => isOpen(Math.floor(x), Math.floor(y) + up))) continue;
  const place = `x="${Math.round(16 * x - 24)}" y="${Math.round(16 * y + 6)}"`;
  trees.push(
    `  <object id="${trees.length + 1}" gid="${TREES + Math.floor(2.4 * noise(i, 4))}" ${place} width="48" height="60"/>`,
  );
}

/**
 * @param {number} id
 * @param {number[]} box
 */
const solid = (id, [x, y, width, height]) =>
  `  <tile id="${id}"><objectgroup><object id="1" x="${x}" y="${y}" width="${width}" height="${height}"/></objectgroup></tile>`;
/**
 * @param {string} name
 * @param {number[]} numbers the first gid, a tile's width and height, and the sheet's columns and rows
 * @param {string[]} tiles
 */
const tileset = (name, [gid, width, height, columns, rows], tiles) =>
  ` <tileset firstgid="${gid}" name="${name}" tilewidth="${width}" tileheight="${height}" tilecount="${columns * rows}" columns="${columns}">
  <image source="${name}.png" width="${columns * width}" height="${rows * height}"/>
${tiles.join('\n')}
 </tileset>`;
const lawns = Array.from({ length: HOLE }, (_, id) => `  <tile id="${id}" type="lawn"/>`);
const waters = [3, 5, 7, 10, 11, 12, 13, 14, 15].map((corners) => solid(POND + corners, [0, 0, 16, 16]));
writeFileSync(
  new URL('garden.tmx', folder),
  `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="${COLUMNS}" height="${ROWS}" tilewidth="16" tileheight="16">
${tileset('ground', [1, 16, 16, 8, 5], [...lawns, ...waters])}
${tileset('fences', [FENCES, 16, 32, 3, 1], [solid(0, [0, 26, 16, 4]), solid(1, [5, 26, 6, 4]), solid(2, [2, 24, 12, 6])])}
${tileset(
  'trees',
  [TREES, 48, 60, 3, 1],
  [0, 1, 2].map((id) => solid(id, [19, 49, 11, 6])),
)}
 <layer id="1" name="Ground" width="${COLUMNS}" height="${ROWS}"><data encoding="csv">
${groundCells}
</data></layer>
 <layer id="2" name="Fences" width="${COLUMNS}" height="${ROWS}"><data encoding="csv">
${fenceCells}
</data></layer>
 <objectgroup id="3" name="Trees">
${trees.join('\n')}
 </objectgroup>
</map>
`,
);
