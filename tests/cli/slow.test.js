// Small files that describe much, and hold little. What comes of them is in proportion to what they hold.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';

import { NodeIO } from '@gltf-transform/core';

import { assertRefused, root, runDemo, scratch } from '../support/native.js';

const slow = (name) => path.join(root, 'tests/cli/slow', name);
const triangles = (document) =>
  document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())
    .reduce((sum, primitive) => sum + primitive.getIndices().getCount() / 3, 0);

test('a thousand coincident copies of a mesh bake as one', async () => {
  const out = scratch();
  runDemo('crowd', [slow('inst.glb'), '--bake', out]);
  const [source, baked] = await Promise.all(
    [slow('inst.glb'), path.join(out, 'mesh.glb')].map((file) => new NodeIO().read(file)),
  );
  assert.equal(triangles(baked), triangles(source));
});

test('256 clips of ten minutes and two keys export as a few keys each', async () => {
  const out = path.join(scratch(), 'long.glb');
  runDemo('tiger', [slow('long.json'), '--export-gltf', out]);
  const clips = (await new NodeIO().read(out)).getRoot().listAnimations();
  assert.equal(clips.length, 256);
  assert.ok(clips.flatMap((clip) => clip.listSamplers()).every((sampler) => sampler.getInput().getCount() < 100));
});

test('a thousand changes of one pixel pack', () => {
  const { frames, width } = JSON.parse(runDemo('patch', [slow('dots.gif'), '--pack', scratch()]));
  assert.deepEqual([frames, width], [1000, 2048]);
});

test('tiles that would shade each pixel thousands of times are refused', () => {
  assertRefused('parallax', [slow('bigtile.tmj'), '--headless'], /bigtile\.tmj.*on top of each other.*limit is 500/);
});
