// zoetrope-parallax as a program: its scenes, options, costs and refusals.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { assertRefused, nativeBench, nativePicture, scratch, tryDemo } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cells, packed, pick, writeImage } from '../support/tiled.js';

const folder = scratch();
writeImage(path.join(folder, 'tiles.png'), 64, 16, (x, y) => [x * 4, y * 16, pick(256, x, y), 255]);

function writeMap(name, side, { image = 'tiles.png', gids = cells(side, side, (x, y) => 1 + ((x * 3 + y) & 3)) } = {}) {
  const layer = { type: 'tilelayer', name: 'Ground', width: side, height: side, parallaxx: 0.5 };
  const map = {
    width: side,
    height: side,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, image }],
    layers: [{ ...layer, encoding: 'base64', compression: 'zlib', data: packed(gids) }],
  };
  writeFileSync(path.join(folder, name), JSON.stringify(map));
  return path.join(folder, name);
}

const picture = (...args) => nativePicture('parallax', ['--size', '400x225', ...args]);

for (const scene of ['meadow', 'islands']) {
  test(`the three modes draw the ${scene} alike, a billion pixels out and at an odd zoom`, () => {
    const args = ['--scene', scene, '--camera', '1000000000.25,-77', '--zoom', 1.9392626, '--time', 2];
    const plain = picture(...args, '--mode', 'plain');
    assert.ok(new Set(new Uint32Array(plain.data.buffer)).size > 100);
    for (const mode of ['classic', 'tuned'])
      assert.equal(difference(picture(...args, '--mode', mode), plain).largest, 0);
  });

  test(`scrolling over the ${scene} allocates nothing`, () => {
    for (const mode of ['classic', 'tuned']) {
      const args = ['--scene', scene, '--mode', mode, '--size', '320x180', '--scroll', '3000,700'];
      assert.equal(nativeBench('parallax', args, 40).allocations, 0);
    }
  });
}

test('--camera is the centre of the view, and a layer at factor 0.5 moves half as far', () => {
  const map = writeMap('camera.tmj', 100);
  const { data } = picture(map, '--camera', '1000,600.5');
  // The top left pixel shows (300, 488): pixel (12, 8) of cell (18, 30), whose tile is the first.
  assert.deepEqual([...data.subarray(0, 4)], [48, 128, pick(256, 12, 8), 255]);
});

test('a map of 4096x4096 costs the GPU what one of 100x100 does', () => {
  const maps = [writeMap('small.tmj', 100), writeMap('large.tmj', 4096)];
  for (const mode of ['classic', 'tuned']) {
    const [small, large] = maps.map((map) => nativeBench('parallax', [map, '--mode', mode, '--size', '640x360'], 2));
    for (const key of ['gpu_bytes', 'draw_calls', 'triangles']) assert.equal(large[key], small[key]);
    if (mode === 'tuned') assert.equal(large.triangles, 2);
  }
});

test('a tile id beyond its tileset is a warning', () => {
  const { status, stderr } = tryDemo('parallax', [
    writeMap('beyond.tmj', 2, { gids: Uint32Array.of(1, 5, 0, 2) }),
    '--headless',
  ]);
  assert.equal(status, 0);
  assert.match(stderr, /warning: .*beyond\.tmj: layer "Ground": tile id 5/);
});

test('a refused map leaves earlier output intact', () => {
  const output = path.join(folder, 'out.png');
  writeFileSync(output, 'earlier');
  const refuse = (map, ...patterns) => assertRefused('parallax', [map, '--export-map', output], ...patterns);
  refuse(writeMap('lost.tmj', 2, { image: 'art/gone.png' }), /lost\.tmj/, /art\/gone\.png/);
  refuse(
    writeMap('swollen.tmj', 2, { gids: new Uint32Array(2 ** 23) }),
    /swollen\.tmj/,
    /more data than its 2x2 cells/,
  );
  refuse(writeMap('vast.tmj', 1100), /vast\.tmj/, /the limit is/);
  refuse(path.join(folder, 'tiles.png'), /tiles\.png/, /is a PNG image; this demo takes a Tiled map/);
  refuse(scratch(), /no Tiled map/);
  assert.equal(readFileSync(output, 'utf8'), 'earlier');
});

test('wrong usage', () => {
  const endless = ['--export-map', path.join(folder, 'endless.png')];
  for (const args of [['--camera', '5'], ['--camera', '1e30,0'], ['--zoom', '0'], ['--scene', 'moon'], endless]) {
    assert.equal(tryDemo('parallax', [...args, '--headless']).status, 2, args.join(' '));
  }
});
