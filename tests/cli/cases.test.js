// Awkward files that people really have. Each folder of tests/cases lists its checks in case.json: `expected` holds
// the right answer, and `equivalent` is a clean input that must give the same one.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { premultiplied, readFrames } from '../support/frames.js';
import { nativePicture, root, runDemo, scratch, sharedCases, withoutSamples } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { cloudGap, diagonalOf, exportPose, readObj } from '../support/poses.js';

const cases = path.join(root, 'tests/cases');

function packOf(input, options = []) {
  const folder = scratch();
  runDemo('patch', [...input, ...options, '--pack', folder, '--export-frames', `${folder}/frames`]);
  return { ...JSON.parse(readFileSync(`${folder}/pack.json`)), frames: readFrames(`${folder}/frames`) };
}

function assertSamePictures(demo, { input, equivalent }, options) {
  const [ours, clean] = [input, equivalent].map((files) =>
    nativePicture(demo, [...files, ...options, '--size', '240x240']),
  );
  assert.ok(new Set(clean.data).size > 8, 'the picture is blank');
  assert.ok(difference(ours, clean).share < 0.002, `${difference(ours, clean).share} of the pixels differ`);
}

const KINDS = {
  frames({ input, options, expected, tag, within = 0 }) {
    const { frames, tags } = packOf(input, options);
    const run = tag ? tags.find(({ name }) => name === tag) : { from: 0, to: frames.length - 1 };
    const right = readFrames(expected);
    assert.equal(run.to - run.from + 1, right.length);
    right.forEach((frame, i) =>
      assert.ok(difference(premultiplied(frames[run.from + i]), premultiplied(frame)).largest <= within),
    );
  },

  timing({ input, durations_ms: durations, tags }) {
    const pack = packOf(input);
    if (durations) assert.deepEqual(pack.durations_ms, durations);
    if (tags)
      assert.deepEqual(
        pack.tags.map(({ name, from, to }) => [name, from, to]),
        tags,
      );
  },

  pose({ input: [model, ...more], options, expected, share }) {
    const right = readObj(readFileSync(expected, 'utf8')).points;
    const gap = cloudGap(exportPose(model, ...more, ...options).points, right) / diagonalOf(right);
    assert.ok(gap <= share, `off by ${gap} of its size`);
  },

  picture: (check) => assertSamePictures('crowd', check, [...check.options, '--count', 1, '--no-backdrop']),

  land({ input, equivalent, settings }) {
    assertSamePictures('grass', { input: [settings, ...input], equivalent: [settings, ...equivalent] }, []);
  },

  bake({ input, equivalent, most_ratio: most }) {
    const [ours, clean] = [input, equivalent].map((files) =>
      JSON.parse(runDemo('crowd', [...files, '--bake', scratch()])),
    );
    assert.ok(ours.within_tolerance && ours.texture_bytes <= most * clean.texture_bytes);
    assert.ok(Math.abs(ours.tolerance / clean.tolerance - 1) < 0.5);
  },

  map({ input, expected }) {
    const file = path.join(scratch(), 'map.png');
    runDemo('parallax', [...input, '--export-map', file]);
    assert.ok(difference(premultiplied(readPng(file)), premultiplied(readPng(expected))).largest <= 1);
  },
};

function checkFolder(folder) {
  const name = path.basename(folder);
  const within = (file) => file && path.join(folder, file);
  if (!existsSync(within('case.json'))) return;
  for (const check of JSON.parse(readFileSync(within('case.json')))) {
    const files = { input: check.input.map(within), equivalent: check.equivalent?.map(within) };
    test(`${name}: ${check.name}`, () =>
      KINDS[check.kind]({ ...check, ...files, expected: within(check.expected), settings: within(check.settings) }));
  }
}

for (const name of readdirSync(cases)) checkFolder(path.join(cases, name));

test('the cases beside the samples', { skip: withoutSamples }, () => assert.ok(existsSync(sharedCases)));
for (const name of existsSync(sharedCases) ? readdirSync(sharedCases) : []) checkFolder(path.join(sharedCases, name));

test('aseprite-tag-order: frames keep the order to which the tags refer', () => {
  const folder = path.join(cases, 'aseprite-tag-order');
  const listed = Object.values(JSON.parse(readFileSync(`${folder}/hero.json`)).frames);
  const sheet = readPng(`${folder}/hero.png`);
  const { frames } = packOf([`${folder}/hero.json`]);
  assert.equal(frames.length, listed.length);
  listed.forEach(({ frame: { x, y, w, h } }, i) => {
    const rows = Array.from({ length: h }, (_, row) =>
      sheet.data.subarray(4 * ((y + row) * sheet.width + x)).subarray(0, 4 * w),
    );
    const right = { width: w, height: h, data: Buffer.concat(rows) };
    assert.equal(difference(premultiplied(frames[i]), premultiplied(right)).largest, 0);
  });
});
