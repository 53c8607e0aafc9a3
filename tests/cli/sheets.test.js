// Sprite sheets that are laid out or described in other ways, and what writing into a folder again leaves there.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { movingSquare, paint, premultiplied, readFrames, speckle, writeFrames } from '../support/frames.js';
import { assertRefused, program, runDemo, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { dots } from '../support/repetitive.js';
import { pick, writeImage } from '../support/tiled.js';
import { zipOf } from '../support/zip.js';

const CLEAR = [0, 0, 0, 0];
const art = (frame) => (x, y) => [...speckle(x, y, frame).slice(0, 3), 255];

function assertFrames(args, right) {
  const folder = scratch();
  runDemo('patch', [...args, '--export-frames', folder]);
  const frames = readFrames(folder);
  assert.equal(frames.length, right.length);
  frames.forEach((frame, i) =>
    assert.equal(difference(premultiplied(frame), premultiplied(right[i])).largest, 0, `${args}: ${i}`),
  );
}

test('a grid finds its gap, and takes a gap and a margin', () => {
  const sheet = path.join(scratch(), 'sheet.png');
  for (const [columns, rows, gap, margin, ...options] of [
    [3, 2, 1, 0],
    [5, 1, 3, 0],
    [4, 3, 2, 0],
    [5, 4, 2, 2],
    [2, 2, 4, 3, '--grid-gap', 4, '--grid-margin', 3],
  ]) {
    const size = [9 + pick(9, columns), 9 + pick(9, rows)];
    writeImage(
      sheet,
      ...[columns, rows].map((count, axis) => count * (size[axis] + gap) - gap + 2 * margin),
      (...at) => {
        const [x, y] = at.map((value, axis) => (value - margin) % (size[axis] + gap));
        const [column, row] = at.map((value, axis) => Math.floor((value - margin) / (size[axis] + gap)));
        return Math.min(x, y) < 0 || x >= size[0] || y >= size[1] || column >= columns || row >= rows
          ? CLEAR
          : art(row * columns + column)(x, y);
      },
    );
    assertFrames(
      [sheet, '--grid', `${columns}x${rows}`, ...options],
      Array.from({ length: columns * rows }, (_, i) => paint(...size, art(i))),
    );
  }
  writeImage(sheet, 50, 20, art(0));
  assertRefused('patch', [sheet, '--grid', '3x1', '--headless'], /does not divide/);
});

test('text atlases give their turned and trimmed frames back', () => {
  // Each frame is 10x8, trimmed to 6x4 from (3, 1). The second is stored a quarter turn round.
  const right = [0, 1].map((i) =>
    paint(10, 8, (x, y) => (x >= 3 && x < 9 && y >= 1 && y < 5 ? art(i)(x - 3, y - 1) : CLEAR)),
  );
  const trim = 'frameX="-3" frameY="-1" frameWidth="10" frameHeight="8"';
  const atlases = {
    'a.xml': [
      (x, y) => art(1)(y, 3 - x),
      `<TextureAtlas imagePath="s.png"><SubTexture name="f10" x="6" y="0" width="4" height="6" rotated="true" ${trim}/><SubTexture name="f9" x="0" y="0" width="6" height="4" ${trim}/></TextureAtlas>`,
    ],
    'a.atlas': [
      (x, y) => art(1)(5 - y, x),
      's.png\r\nsize:10,6\r\nf\r\nindex:2\r\nbounds:6,0,6,4\r\noffsets:3,3,10,8\r\nrotate:90\r\nf\r\nindex:1\r\nbounds:0,0,6,4\r\noffsets:3,3,10,8\r\n',
    ],
  };
  for (const [name, [turned, text]] of Object.entries(atlases)) {
    const folder = scratch();
    writeImage(path.join(folder, 's.png'), 10, 6, (x, y) => (x < 6 ? art(0)(x, y) : turned(x - 6, y)));
    writeFileSync(path.join(folder, name), text);
    assertFrames([folder], right);
  }
});

test('frames line up by their pivots, and keep only what their triangles cover', () => {
  const folder = scratch();
  writeImage(path.join(folder, 's.png'), 8, 4, art(0));
  const frames = {
    a1: { frame: { x: 0, y: 0, w: 4, h: 4 }, pivot: { x: 1, y: 1 } },
    a2: {
      frame: { x: 2, y: 0, w: 6, h: 4 },
      pivot: { x: 0, y: 0.5 },
      verticesUV: [
        [4, 0],
        [8, 0],
        [8, 4],
        [4, 4],
      ],
      triangles: [
        [0, 1, 2],
        [0, 3, 2],
      ],
    },
  };
  writeFileSync(path.join(folder, 's.json'), JSON.stringify({ frames }));
  assertFrames(
    [folder],
    [
      paint(10, 6, (x, y) => (x < 4 && y < 4 ? art(0)(x, y) : CLEAR)),
      paint(10, 6, (x, y) => (x >= 6 && y >= 2 ? art(0)(x - 2, y - 2) : CLEAR)),
    ],
  );
});

test('accented names in a zip may be CP437 or decomposed', () => {
  for (const name of [Buffer.from('\x82p\x82e', 'latin1'), Buffer.from('épée'.normalize('NFD'))]) {
    const folder = scratch();
    const inside = (...parts) => Buffer.concat([`${folder}/`, ...parts].map((part) => Buffer.from(part)));
    writeFrames(path.join(folder, 'run'), movingSquare(2));
    renameSync(writeFrames(path.join(folder, 'other'), movingSquare(2)), inside(name));
    const out = scratch();
    runDemo('patch', [zipOf(folder, path.join(scratch(), 'frames.zip')), '--pack', out]);
    assert.deepEqual(
      JSON.parse(readFileSync(path.join(out, 'pack.json')))
        .tags.map((tag) => tag.name)
        .sort(),
      ['run', 'épée'],
    );
    renameSync(inside(name), inside('other'));
  }
});

test('a shorter export or a smaller pack leaves none of the earlier one, and all else', () => {
  const [long, short] = [12, 3].map((count) => writeFrames(scratch(), movingSquare(count)));
  for (const option of ['--export-frames', '--pack']) {
    const [folder, fresh] = [scratch(), scratch()];
    runDemo('patch', [long, '--page-size', 64, option, folder]);
    for (const name of ['0099.png', 'page99.png']) writeFileSync(path.join(folder, name), name);
    for (const out of [folder, fresh]) runDemo('patch', [short, option, out]);
    assert.deepEqual(readdirSync(folder).sort(), [...readdirSync(fresh), '0099.png', 'page99.png'].sort());
  }

  const renders = scratch();
  const names = Array.from({ length: 40 }, (_, index) => `${String(index).padStart(4, '0')}.png`);
  for (const name of names) cpSync(path.join(short, readdirSync(short)[0]), path.join(renders, name));
  runDemo('patch', [short, '--export-frames', renders]);
  assert.deepEqual(readdirSync(renders).sort(), names);
});

test('Ctrl-C leaves no part files', async () => {
  const out = path.join(scratch(), 'out');
  const child = spawn(program('patch'), [dots(scratch(), 256), '--export-frames', out], { stdio: 'ignore' });
  const ended = once(child, 'exit');
  while (child.exitCode === null && !(existsSync(out) && readdirSync(out).length > 2)) await setTimeout(2);
  child.kill('SIGINT');
  assert.deepEqual(await ended, [null, 'SIGINT']);
  assert.deepEqual(existsSync(out) ? readdirSync(out) : [], []);
});
