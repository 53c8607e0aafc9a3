// The scenes beside their approved pictures in tests/looks. After a deliberate change, look at the pictures that a
// failure names, and accept them with `./run approve`.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { PNG } from 'pngjs';

import { artifact, demos, lessonPicture, nativePicture, root } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';

const meadow = (preset) => ['grass', '--preset', preset, '--time', 12];
const SCENES = {
  bats: ['crowd', '--time', 3],
  tigers: ['crowd', '--scene', 'tigers', '--time', 3],
  siege: ['crowd', '--scene', 'siege', '--time', 3],
  tiger: ['tiger', '--time', 0.6],
  golden: meadow('golden'),
  spring: meadow('spring'),
  pampas: meadow('pampas'),
  storm: meadow('storm'),
  patch: ['patch', '--time', 1],
  'patch-copies': ['patch', '--count', 40, '--time', 1],
  'parallax-meadow': ['parallax', '--time', 3],
  'parallax-islands': ['parallax', '--scene', 'islands', '--time', 3],
};

/** The mean of each 2x2 block, which evens out how renderers differ on the edges of thin blades. */
function halved({ width, height, data }) {
  const half = new PNG({ width: width / 2, height: height / 2 });
  half.data = half.data.map((_, i) => {
    const first = 8 * (Math.floor(i / 4 / half.width) * width + ((i >> 2) % half.width)) + (i % 4);
    return (data[first] + data[first + 4] + data[first + 4 * width] + data[first + 4 * width + 4] + 2) / 4;
  });
  return half;
}

function write(file, picture) {
  writeFileSync(file, PNG.sync.write(picture, { colorType: 2 }));
  return file;
}

const SIZE = ['--size', '640x360'];
const PICTURES = [
  ...Object.entries(SCENES).map(([name, [demo, ...args]]) => [name, () => nativePicture(demo, [...args, ...SIZE])]),
  ...demos.map((name) => [`lesson-${name}`, () => lessonPicture(name, ['--time', 3.3, ...SIZE])]),
];

for (const [name, take] of PICTURES) {
  test(`${name} looks as approved`, () => {
    const file = path.join(root, `tests/looks/${name}.png`);
    const now = halved(take());
    if (process.argv.includes('--approve')) write(file, now);

    const approved = readPng(file);
    const { mean, share } = difference(approved, now);
    if (mean < 1 && share < 0.005) return;
    const gaps = now.data.map((value, i) =>
      i % 4 === 3 ? 255 : Math.min(4 * Math.abs(value - approved.data[i]), 255),
    );
    const kept = [
      write(artifact(`${name}-now.png`), now),
      write(artifact(`${name}-difference.png`), { ...now, data: gaps }),
    ];
    assert.fail(
      `${(100 * share).toFixed(1)}% of pixels differ, and all by ${mean.toFixed(1)} levels: ${kept.join(', ')}`,
    );
  });
}
