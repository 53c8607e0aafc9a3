// Worlds and LDtk levels, beside their editors' own pictures.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';

import { nativePicture, needSamples, samples } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { assertMatches, exported, rasterized, withOldTiled } from '../support/tiled.js';

needSamples();

const ldtk = path.join(samples, 'ldtk');

for (const level of ['Level_0', 'Level_1', 'Level_2', 'Level_3']) {
  test(`LDtk's ${level} is its own picture`, () => {
    const [theirs, tiles] = ['bg', '_Collisions'].map((part) =>
      readPng(path.join(ldtk, `tests/levelBgs/png/${level}_${part}.png`)),
    );
    for (let at = 0; at < tiles.data.length; at += 4) {
      if (tiles.data[at + 3] > 0) theirs.data.set(tiles.data.subarray(at, at + 4), at);
    }
    assert.equal(difference(exported(path.join(ldtk, 'tests/levelBgs.ldtk'), '--level', level), theirs).largest, 0);
  });
}

for (const project of ['samples/Typical_TopDown_example', 'samples/SeparateLevelFiles', 'tests/parallax1']) {
  test(`each mode draws ${project} alike`, () => {
    const [tuned, ...others] = ['tuned', 'classic', 'plain'].map((mode) =>
      nativePicture('parallax', [path.join(ldtk, `${project}.ldtk`), '--mode', mode, '--size', '640x360']),
    );
    assert.ok(new Set(new Uint32Array(Uint8Array.from(tuned.data).buffer)).size >= 4);
    for (const other of others) assert.equal(difference(tuned, other).largest, 0);
  });
}

test("sticker-knight's world is tmxrasterizer's picture", { skip: withOldTiled }, () => {
  const world = path.join(samples, 'tiled/sticker-knight/sticker-knight.world');
  assertMatches(exported(world), rasterized(world));
});

test('one name hides all that an LDtk layer piles up, in every level', () => {
  const project = path.join(ldtk, 'samples/WorldMap_GridVania_layout.ldtk');
  const alphas = (hidden) => new Set(exported(project, '--hide', hidden).data.filter((_, at) => at % 4 === 3));
  assert.deepEqual([...alphas('Background colour,Background,Collisions,Wall_shadows')], [0]);
  assert.ok(alphas('Background colour,Collisions,Wall_shadows').has(255));
});
