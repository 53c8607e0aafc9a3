// Writes the top-down example's characters, as Aseprite exports sheets. Usage: node assets/examples/characters.js
import { writeFileSync } from 'node:fs';

import { Pixels, writeSheet } from './pixels.js';

const folder = new URL('../../examples/topdown/art/', import.meta.url);
const INK = '2b2135';

/** @param {{ bob?: number, stride?: number, spade?: number }} pose the spade's angle is clockwise from upright */
function gardener({ bob = 0, stride = 0, spade = 0.25 }) {
  const art = new Pixels(40, 36);
  for (const side of [-1, 1]) {
    const x = 16 + 2 * side + side * stride - 1;
    art.fill([x, 26, 3, 4], side < 0 ? '34558f' : '4673b8').fill([x, 30, 4, 2], '6b4226');
  }
  art.ball([16.5, 23 + bob, 5, 5], ['34558f', '4673b8', '6495d6']).fill([12, 19 + bob, 9, 2], 'e2564a');
  art.ball([10.5, 17 + bob, 2.2, 4], ['a8452a', 'd9702f']);
  art.ball([16.5, 14 + bob, 5.5, 5], ['e0a07a', 'f7c9a0', 'f7c9a0']).fill([11, 11 + bob, 3, 5], 'd9702f');
  art
    .fill([16, 14 + bob, 1, 2], INK)
    .fill([20, 14 + bob, 1, 2], INK)
    .fill([14, 16 + bob, 2, 1], 'ef8f80');
  art
    .ball([16.5, 10.5 + bob, 9, 2.2], ['c4923c', 'e8c25c'])
    .ball([16.5, 7.5 + bob, 5, 3.5], ['c4923c', 'e8c25c', 'f8e293']);
  art.fill([12, 9 + bob, 10, 1], 'e2564a');
  art.paint((x, y) => {
    const [right, down] = [x - 22, y - 23 - bob];
    const along = right * Math.sin(spade) - down * Math.cos(spade);
    const across = right * Math.cos(spade) + down * Math.sin(spade);
    if (along > 8 && along < 15.5 - Math.abs(across) && Math.abs(across) < 2.6) return across < 0 ? 'e4edf2' : '9fb1c2';
    return along > -5 && along <= 8 && Math.abs(across) < 0.75 && 'a9703c';
  });
  return art.ball([22, 23.5 + bob, 1.7], ['f7c9a0']).finish(INK, [16.5, 32, 8, 3]);
}

/**
 * It is pale, for the game to tint.
 * @param {number} squash
 * @param {number} hop
 */
function slime(squash, hop) {
  const middle = 15 - hop - (4.5 - squash);
  return new Pixels(18, 18)
    .ball([9, middle, 6 + squash, 4.5 - squash], ['8f9cb8', 'c3cfe0', 'e9f1f7', 'ffffff'])
    .fill([9, Math.round(middle) - 1, 1, 2], INK)
    .fill([12, Math.round(middle) - 1, 1, 2], INK)
    .finish('3d4266', [9, 15, 7, 2.5]);
}

/**
 * @param {string} name
 * @param {[Pixels, number][]} frames each with its milliseconds
 * @param {object} meta
 */
function writeCharacter(name, frames, meta) {
  const { width: w, height: h } = frames[0][0].png;
  writeSheet(
    new URL(`${name}.png`, folder),
    frames.map(([picture]) => picture),
  );
  const list = frames.map(([, duration], i) => ({
    filename: `${name} ${i}`,
    frame: { x: i * w, y: 0, w, h },
    duration,
  }));
  writeFileSync(
    new URL(`${name}.json`, folder),
    `${JSON.stringify({ frames: list, meta: { image: `${name}.png`, ...meta } })}\n`,
  );
}

writeCharacter(
  'gardener',
  [
    [gardener({}), 500],
    [gardener({ bob: 1 }), 400],
    [gardener({ stride: 2, bob: 1 }), 120],
    [gardener({}), 120],
    [gardener({ stride: -2, bob: 1 }), 120],
    [gardener({}), 120],
    [gardener({ spade: -0.2, bob: -1 }), 90],
    [gardener({ spade: 1.1 }), 50],
    [gardener({ spade: 2.05, bob: 2, stride: 1 }), 220],
  ],
  {
    frameTags: [
      { name: 'idle', from: 0, to: 1 },
      { name: 'walk', from: 2, to: 5 },
      { name: 'swing', from: 6, to: 8, repeat: '1' },
    ],
    slices: [
      { name: 'feet', keys: [{ frame: 0, bounds: { x: 12, y: 29, w: 9, h: 4 }, pivot: { x: 4, y: 3 } }] },
      { name: 'blade', keys: [{ frame: 8, bounds: { x: 27, y: 25, w: 11, h: 10 } }] },
    ],
  },
);
writeCharacter(
  'slime',
  [
    [slime(0, 0), 260],
    [slime(1, 0), 130],
    [slime(-1, 2), 130],
    [slime(0, 3), 130],
  ],
  { slices: [{ name: 'feet', keys: [{ frame: 0, bounds: { x: 3, y: 12, w: 12, h: 4 }, pivot: { x: 6, y: 3 } }] }] },
);
