// Tiled's and rs-tiled's own maps, beside tmxrasterizer.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { needSamples, samples, scratch } from '../support/native.js';
import { readPng } from '../support/pictures.js';
import { assertMatches, exported, rasterized, withOldTiled, writeImage } from '../support/tiled.js';

needSamples();

// tmxrasterizer 1.8.2 gets a copy without shape objects. It knows no sub-rectangles and loads no templates, so in
// the copy the former are images of their own and the latter are written out in their objects.
const originals = path.join(samples, 'tiled');
const copies = scratch();
cpSync(originals, copies, { recursive: true });

function rewrite(file, pattern, replace) {
  const copy = path.join(copies, file);
  writeFileSync(copy, readFileSync(copy, 'utf8').replace(pattern, replace));
}

/** In these maps, a template numbers its tiles as the map does. */
function writeOutTemplates(map) {
  rewrite(map, /<object ([^>]*?)template="([^"]*)"([^>]*)>/g, (_, before, file, after) => {
    const [object] = readFileSync(path.join(copies, path.dirname(map), file), 'utf8').match(/<object [^>]*>/);
    const inherited = (object.match(/ (gid|width|height)="[^"]*"/g) ?? []).filter(
      (attribute) => !` ${before}${after}`.includes(attribute.split('"')[0]),
    );
    return `<object ${before}${inherited.join('')}${after}>`;
  });
}

const squirrel = readPng(path.join(originals, 'forest/squirrel.png'));
const SUB_RECTANGLE = /<tile id="(\d+)" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)">\s*<image[^>]*>/g;
rewrite('forest/forest.tsx', SUB_RECTANGLE, (_, ...groups) => {
  const [id, left, top, width, height] = groups.map(Number);
  writeImage(path.join(copies, `forest/${id}.png`), width, height, (x, y) => {
    const at = ((top + y) * squirrel.width + left + x) * 4;
    return squirrel.data.subarray(at, at + 4);
  });
  return `<tile id="${id}"><image source="${id}.png"/>`;
});

const OBLIQUE = path.join('rs-tiled', 'tiled_oblique.tmx');
const maps = readdirSync(originals, { recursive: true }).filter((file) => /\.tmx$|title\.json$/.test(file));
for (const map of maps.filter((file) => file !== OBLIQUE)) {
  test(map, (context) => {
    writeOutTemplates(map);
    rewrite(map, /<object (?![^>]*gid=)(?:[^>]*\/>|[\s\S]*?<\/object>)/g, '');
    const share = assertMatches(exported(path.join(originals, map)), rasterized(path.join(copies, map)));
    context.diagnostic(`${(100 - share * 100).toFixed(3)}% alike`);
  });
}

for (const map of ['forest/forest.tmx', 'sticker-knight/map/sandbox.tmx', 'sticker-knight/map/sandbox2.tmx']) {
  test(`${map}, with its sub-rectangles or templates as they are`, { skip: withOldTiled }, () => {
    assertMatches(exported(path.join(originals, map)), rasterized(path.join(originals, map)));
  });
}

test('an oblique map, which that release cannot open, has each tile where its skew puts it', () => {
  const ours = exported(path.join(originals, OBLIQUE));
  const sheet = readPng(path.join(originals, 'rs-tiled/tilesheet.png'));
  const pixel = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
  assert.deepEqual([ours.width, ours.height], [4 * 32 + 4 * 16, 4 * 32 + 4 * 8]);
  // Cell (2, 3) holds the 15th tile, the first of the sheet's second row.
  assert.deepEqual(pixel(ours, 2 * 32 + 4 * 16 + 20, 3 * 32 + 2 * 8 + 20), pixel(sheet, 20, 32 + 20));
});
