// Small files that describe much, and hold little. What is made of them is in proportion to what they
// hold. bench/repetitive.bench.js times them.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';

import { NodeIO } from '@gltf-transform/core';

import { assertRefused, root, runDemo, scratch } from '../support/native.js';
import { coincidentCopies, longClips } from '../support/repetitive.js';

const kept = (name) => path.join(root, 'tests/cli/repetitive', name);
const triangles = (document) =>
  document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())
    .reduce((sum, primitive) => sum + primitive.getIndices().getCount() / 3, 0);

test('a thousand coincident copies of a mesh bake as one', async () => {
  const bakedTriangles = async (copies) => {
    const out = scratch();
    runDemo('crowd', [await coincidentCopies(scratch(), copies), '--bake', out]);
    return triangles(await new NodeIO().read(path.join(out, 'mesh.glb')));
  };
  assert.equal(await bakedTriangles(1000), await bakedTriangles(1));
});

test('clips of ten minutes and two keys export as a few keys each', async () => {
  const out = path.join(scratch(), 'long.glb');
  runDemo('tiger', [longClips(scratch(), 600), '--export-gltf', out]);
  const clips = (await new NodeIO().read(out)).getRoot().listAnimations();
  assert.equal(clips.length, 64);
  assert.ok(clips.flatMap((clip) => clip.listSamplers()).every((sampler) => sampler.getInput().getCount() < 100));
});

test('a thousand changes of one pixel pack', () => {
  const { frames, width } = JSON.parse(runDemo('patch', [kept('dots.gif'), '--pack', scratch()]));
  assert.deepEqual([frames, width], [1000, 2048]);
});

test('tiles that would shade each pixel thousands of times are refused', () => {
  assertRefused('parallax', [kept('bigtile.tmj'), '--headless'], /bigtile\.tmj.*on top of each other.*limit is 500/);
});
