// Aseprite files, folders of frames, sheets and turned photographs, as the patch demo opens them.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { PNG } from 'pngjs';

import * as ase from '../support/aseprite.js';
import { movingSquare, paint, premultiplied, readFrames, speckle, writeFrames } from '../support/frames.js';
import { assertRefused, root, samples, scratch, tryDemo, withoutSamples } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';

function open(...args) {
  const folder = scratch();
  const { status, stderr } = tryDemo('patch', [...args, '--pack', folder, '--export-frames', `${folder}/frames`]);
  assert.equal(status, 0, stderr);
  return { ...JSON.parse(readFileSync(`${folder}/pack.json`)), frames: readFrames(`${folder}/frames`), stderr, folder };
}

function fileOf(name, contents) {
  const file = path.join(scratch(), name);
  writeFileSync(file, contents);
  return file;
}

const gap = (a, b) => difference(premultiplied(a), premultiplied(b)).largest;
const pixels = (...colors) => paint(colors.length, 1, (x) => colors[x]);
const runs = ({ tags }) => tags.map(({ name, from, to }) => `${name} ${from}-${to}`);
const [RED, GREEN, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

test("each sample's frames are Aseprite's own pictures", { skip: withoutSamples }, () => {
  const folder = path.join(samples, 'aseprite');
  const pictures = readdirSync(folder).filter((name) => name.endsWith('.png'));
  assert.ok(pictures.length >= 15);
  for (const name of pictures) {
    const [, stem, number = 1] = name.match(/^(.*?)(?:_(\d\d))?\.png$/);
    const off = gap(open(`${folder}/${stem}.aseprite`).frames[number - 1], readPng(`${folder}/${name}`));
    assert.ok(off === 0, `${name} is ${off} levels off`);
  }
  const [art, sheet] = ['aseprite', 'json'].map((kind) =>
    open(`${samples}/frames/aseprite-deliveryman/16x16Deliveryman.${kind}`),
  );
  assert.deepEqual([art.durations_ms, art.tags, art.frames], [sheet.durations_ms, sheet.tags, sheet.frames]);
});

test('hidden groups and reference layers do not show, a z-index reorders, and tags keep their repeats', () => {
  const layers = [
    {},
    { kind: 1, visible: false },
    { depth: 1 },
    { flags: 64 },
    { kind: 1 },
    { depth: 1, opacity: 128 },
  ];
  const below = [0, 2, 3].map((number) =>
    ase.cel(number, number === 0 ? pixels(RED, RED) : pixels(GREEN, GREEN, GREEN)),
  );
  const tags = ase.tags({ name: 'hit', from: 0, to: 1, direction: 2, repeat: 3 });
  const frames = [
    [70, ...layers.map(ase.layer), tags, ...below, ase.cel(5, pixels(BLUE, BLUE, BLUE), { x: 1 })],
    [130, ...below, ase.cel(5, pixels(BLUE, BLUE, BLUE), { x: 1, z: -5 })],
  ];
  const pack = open(fileOf('hero.ase', ase.sprite(3, 1, frames)));
  assert.ok(gap(pack.frames[0], pixels(RED, [127, 0, 128, 255], [0, 0, 255, 128])) <= 1);
  assert.equal(gap(pack.frames[1], pixels(RED, RED, [0, 0, 255, 128])), 0);
  assert.deepEqual(pack.durations_ms, [70, 130]);
  for (const { tags } of [pack, open(pack.folder)])
    assert.deepEqual(tags, [{ name: 'hit', from: 0, to: 1, direction: 'pingpong', repeat: 3 }]);
});

test("a group's opacity counts for all that it holds at once, where the file says so", () => {
  const chunks = [ase.layer({ kind: 1, opacity: 128 }), ase.layer({ depth: 1 }), ase.layer({ depth: 1 })];
  const frame = [100, ...chunks, ase.cel(1, pixels(RED, RED)), ase.cel(2, pixels(CLEAR, GREEN))];
  const [blended, plain] = [true, false].map((blendsGroups) =>
    open(fileOf('a.aseprite', ase.sprite(2, 1, [frame], { blendsGroups }))),
  );
  assert.equal(gap(blended.frames[0], pixels([255, 0, 0, 128], [0, 255, 0, 128])), 0);
  assert.equal(gap(plain.frames[0], pixels(RED, GREEN)), 0);
});

test('tiles may be flipped, and a damaged sprite is refused', () => {
  const tile = paint(2, 2, (x, y) => [RED, GREEN, BLUE, CLEAR][2 * y + x]);
  const row = [1, 0, 1 + ase.FLIP_X, 1 + ase.FLIP_Y, 1 + ase.TRANSPOSE];
  const file = ase.sprite(10, 2, [[100, ase.tileset(tile), ase.layer({ kind: 2 }), ase.tileCel(0, row)]]);
  const right = paint(10, 2, (x, y) => ({ r: RED, g: GREEN, b: BLUE })[['rg..grb.rb', 'b....brgg.'][y][x]] ?? CLEAR);
  assert.equal(gap(open(fileOf('map.aseprite', file)).frames[0], right), 0);
  assertRefused(
    'patch',
    [fileOf('cut.aseprite', file.subarray(0, -9)), '--pack', scratch()],
    /cut\.aseprite: is damaged/,
  );
});

test('each subfolder becomes a tag, and previews are left out with a warning', () => {
  const [folder, frames] = [scratch(), movingSquare(7)];
  writeFrames(`${folder}/attack/left`, frames.slice(0, 2));
  writeFrames(`${folder}/idle`, frames.slice(2));
  for (const name of ['preview.png', 'idle/all.png'])
    writeFileSync(`${folder}/${name}`, PNG.sync.write(paint(9, 9, speckle)));
  writeFileSync(`${folder}/credits.json`, '{ "by": "us" }');
  const pack = open(folder);
  assert.deepEqual(runs(pack), ['attack/left 0-1', 'idle 2-6']);
  frames.forEach((frame, i) => assert.equal(gap(pack.frames[i], frame), 0));
  assert.match(pack.stderr, /preview\.png: was left out[^]*all\.png: was left out as a preview: it is 9x9/);

  assert.equal(open(`${folder}/idle`, '--align', 'bottom').frames.length, 6);
  assert.deepEqual(runs(open(`${folder}/attack/left`, `${folder}/idle`)), ['left 0-1', 'idle 2-6']);
});

test('frames with a folder of others among them open when they are named', () => {
  const folder = writeFrames(scratch(), movingSquare(4));
  writeFrames(`${folder}/small`, movingSquare(4, 45, 35));
  const pack = open(...[1, 2, 3, 4].map((frame) => `${folder}/f${frame}.png`));
  assert.deepEqual([pack.frames.length, pack.frames[0].width, pack.tags, pack.stderr], [4, 90, [], '']);
});

test("an animation that is no run of a sheet's frames still gets its tag, and unknown tags of a partial export none", () => {
  const folder = scratch();
  writeFileSync(`${folder}/sheet.png`, PNG.sync.write(pixels(RED, GREEN, BLUE)));
  const frames = Object.fromEntries([0, 1, 2].map((x) => [`f${x}`, { frame: { x, y: 0, w: 1, h: 1 } }]));
  writeFileSync(`${folder}/sheet.json`, JSON.stringify({ frames, animations: { blink: ['f2', 'f0', 'f2'] } }));
  const pack = open(folder);
  assert.deepEqual(
    pack.frames.slice(pack.tags[0].from).map(({ data }) => [...data]),
    [BLUE, RED, BLUE],
  );

  const frameTags = ['walk', 'run'].map((name, i) => ({ name, from: 3 * i, to: 3 * i + 2 }));
  writeFileSync(`${folder}/sheet.json`, JSON.stringify({ frames, meta: { frameTags } }));
  const partial = open(folder);
  assert.deepEqual(partial.tags, []);
  assert.match(partial.stderr, /its tags are left out/);
});

test("frames that are numbered keep their order, however a tool has shuffled the sheet's keys", () => {
  const sheet = path.join(root, 'tests/cases/aseprite-one-tag/hero.json');
  const { frames, meta } = JSON.parse(readFileSync(sheet));
  const reversed = Object.fromEntries(Object.entries(frames).reverse());
  const file = fileOf(
    'hero.json',
    JSON.stringify({ frames: reversed, meta: { ...meta, image: sheet.replace(/json$/, 'png') } }),
  );
  assert.deepEqual(open(file).frames, open(sheet).frames);
});

test('JSON must be UTF-8, and XML is in the encoding that it declares', () => {
  for (const text of [Buffer.from('{"name": "caf\xe9"}', 'latin1'), Buffer.from('\ufeff{}', 'utf16le')])
    assertRefused(
      'tiger',
      [fileOf('rig.json', text), '--export-gltf', `${scratch()}/a.glb`],
      /rig\.json: is not UTF-8/,
    );

  const source = path.join(root, 'tests/cases/tiled-image-kinds');
  // As Latin-1 these two characters are also valid UTF-8, for another name.
  const map = readFileSync(`${source}/equivalent.tmx`, 'utf8').replace('tiles.png', 'Ã©.png');
  for (const [declared, encoding, mark] of [
    ['ISO-8859-1', 'latin1', ''],
    ['UTF-16', 'utf16le', '\ufeff'],
  ]) {
    const file = fileOf('map.tmx', Buffer.from(mark + map.replace('UTF-8', declared), encoding));
    writeFileSync(path.join(path.dirname(file), 'Ã©.png'), readFileSync(`${source}/tiles.png`));
    const { status, stderr } = tryDemo('parallax', [file, '--export-map', `${file}.png`]);
    assert.equal(status, 0, stderr);
    assert.equal(gap(readPng(`${file}.png`), readPng(`${source}/expected.png`)), 0);
  }
});
