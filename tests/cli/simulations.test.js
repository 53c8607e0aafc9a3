// Cloth, destruction and fluid through the crowd demo, against their own frames as three.js reads them.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';

import {
  assertRefused,
  contentsOf,
  nativeBench,
  nativePicture,
  root,
  runDemo,
  samples,
  scratch,
  tryDemo,
  withoutSamples,
} from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cloudGap, exportPose, largestGap, loadWithThree, poseWithThree } from '../support/poses.js';
import { bricks, cloth, objOf, splash, writeCache, writeSequence } from '../support/simulations.js';

const folder = scratch();
const at = (...names) => path.join(folder, ...names);
const vectors = ({ points }) => points.map((point) => new Vector3(...point));
const poseAt = (inputs, time, ...args) =>
  exportPose(...[inputs].flat(), '--no-backdrop', '--time', time, ...args).points;

function bake(inputs, ...args) {
  const out = scratch();
  const { status, stdout, stderr } = tryDemo('crowd', [...[inputs].flat(), ...args, '--bake', out]);
  assert.deepEqual([status, stderr], [0, '']);
  const report = JSON.parse(stdout);
  assert.ok(report.within_tolerance, stdout);
  return { ...report, out };
}

function pointsInFile(file) {
  const bytes = readFileSync(file);
  const geometries = file.endsWith('.ply')
    ? [new PLYLoader().parse(new Uint8Array(bytes).buffer)]
    : new OBJLoader().parse(bytes.toString()).children.map((mesh) => mesh.geometry);
  return geometries.flatMap(({ attributes: { position } }) =>
    Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i)),
  );
}

const sample = (name) => path.join(samples, 'simulations', name);
const flagFrame = (frame) => sample(`flag/frames/flag${frame + 1}.obj`);
for (const [inputs, storage, frames, fileOf] of [
  [['flag/frames'], 'vertices', 36, flagFrame],
  [['flag/flag.obj', 'flag/flag.pc2'], 'vertices', 36, flagFrame],
  [['flag/flag.obj', 'flag/flag.mdd'], 'vertices', 36, flagFrame],
  [['wall/frames'], 'bones', 36, (frame) => sample(`wall/frames/wall${frame + 1}.obj`)],
  [['splash'], 'meshes', 24, (frame) => sample(`splash/splash_${frame + 1}.ply`)],
]) {
  test(`Blender's ${inputs.at(-1)} is stored as ${storage}, and plays its frames`, { skip: withoutSamples }, () => {
    const report = bake(inputs.map(sample));
    assert.equal(report.storage, storage);
    assert.ok(report.bones <= 30);
    for (const frame of [0, 13, frames - 1]) {
      const truth = pointsInFile(fileOf(frame));
      for (const opened of [inputs.map(sample), report.out])
        assert.ok(cloudGap(poseAt(opened, frame / 24), truth) <= report.tolerance, `${opened} at ${frame}`);
    }
  });
}

test("Blender's wall with an action for each brick falls, as one object", { skip: withoutSamples }, async () => {
  const wall = sample('wall/wall.glb');
  const report = bake(wall);
  assert.deepEqual([report.storage, report.bones <= 30], ['bones', true]);
  const gltf = await loadWithThree(wall);
  gltf.animations[0].tracks = gltf.animations.flatMap((clip) => clip.tracks);
  assert.ok(cloudGap(poseAt(report.out, 1.25), poseWithThree(gltf, 0, 1.25)) <= report.tolerance);
  assert.equal(nativeBench('crowd', [report.out, '--no-backdrop', '--no-levels'], 1).triangles, 30 * 12);
});

test("Blender's FBX with every action on every piece plays each piece's own, together", () => {
  const { bones, clips, out } = bake(path.join(root, 'tests/cli/blender/all-actions.fbx'));
  assert.deepEqual([bones, clips[0].name], [4, 'All together']);
  // In Blender's axes, cube i of side 0.5 is at (i, -0.1 * frame * i, 3 - 0.4 * frame).
  const corners = (i) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((k) =>
      new Vector3(k & 1, (k >> 1) & 1, k >> 2)
        .subScalar(0.5)
        .multiplyScalar(0.5)
        .add({ x: i, y: 1, z: 0.5 * i }),
    );
  assert.ok(cloudGap(poseAt(out, 5 / 24), [0, 1, 2, 3].flatMap(corners)) < 0.005);
});

test('each encoding of a cloth gives its frames, in its own order of vertices', () => {
  const flag = cloth();
  const zUp = ([x, y, z]) => [x, -z, y];
  for (const [inputs, fps] of [
    [writeSequence(at('obj'), flag, 20), 24],
    [[writeSequence(at('text'), flag, 20, 'ply', 'ascii'), '--fps', 50], 50],
    [writeSequence(at('big'), flag, 20, 'ply', 'binary_big_endian'), 24],
    [writeCache(at('a.pc2'), flag, 20, zUp), 24],
    [writeCache(at('b.mdd'), flag, 20, zUp)[1], 30],
  ])
    assert.ok(largestGap(poseAt(inputs, 11 / fps), vectors(flag(11))) < 0.0024, `${inputs}`);
  for (const mode of ['plain', 'classic'])
    assert.ok(largestGap(poseAt(at('obj'), 0.5, '--mode', mode), vectors(flag(12))) < (mode === 'plain' ? 1e-5 : 0.03));
});

test('slow cloth loses steps, holds its end, and crossfades into a loop', () => {
  const flag = cloth(12, 8, 150.5);
  const files = writeCache(at('slow.pc2'), flag, 200);
  assert.ok(bake(files).clips[0].steps < 60);
  assert.ok(largestGap(poseAt(files, 100), vectors(flag(199))) < 0.0024);

  const { out, clips } = bake(files, '--crossfade', 2);
  const { duration } = clips[0];
  assert.ok(Math.abs(duration - (199 / 24 - 2)) < 1e-4);
  const [before, start, later] = [duration - 1 / 24, duration, duration + 4].map((time) => poseAt(out, time));
  assert.ok(largestGap(before, start) < 0.015);
  assert.ok(cloudGap(later, vectors(flag(96))) < 0.0024);
});

test('soft and rigid simulations export as OpenVAT, and a fluid says why it cannot', () => {
  for (const [name, simulation] of Object.entries({ soft: cloth(), rigid: bricks() })) {
    const { out, tolerance } = bake(writeSequence(at(name), simulation, 16), '--bake-format', 'openvat');
    assert.ok(cloudGap(poseAt(out, 9 / 24), vectors(simulation(9))) <= tolerance, name);
  }
  const fluid = writeSequence(at('no-openvat'), splash(), 5, 'ply');
  assertRefused('crowd', [fluid, '--bake-format', 'openvat', '--bake', at('refused')], /f1.ply: changes its topology/);
});

test("a fluid's files are under a third of a triangle soup, keep its colours, and may have empty frames", () => {
  const pouring = (frame) => (frame === 0 ? { points: [], faces: [] } : splash(30)(frame));
  const frames = writeSequence(at('fluid'), pouring, 24, 'ply');
  const { out, tolerance } = bake(frames);
  const bytes = [...contentsOf(out).values()].reduce((sum, contents) => sum + contents.length, 0);
  assert.ok(bytes < (24 * 2 * 31 * 31 * 36) / 3, `${bytes}`);
  assert.equal(JSON.parse(readFileSync(path.join(out, 'bake.json'))).version, 3);
  assert.equal(poseAt(out, 0).length, 0);
  assert.ok(largestGap(poseAt(out, 7 / 24), vectors(pouring(7))) <= tolerance);

  const [source, reopened] = [frames, out].map((input) =>
    nativePicture('crowd', [input, '--time', 0.5, '--size', '96x96', '--no-backdrop']),
  );
  assert.equal(difference(source, reopened).share, 0);
  const [red, , blue] = source.data.subarray(4 * (96 * 56 + 48));
  assert.ok(blue > 120 && blue > 2 * red);
});

test('materials come from the library, and a missing one is a warning', () => {
  const frames = writeSequence(at('red'), cloth(), 3, 'obj', 'mtllib my flag.mtl\nusemtl red cloth');
  assert.match(tryDemo('crowd', [frames, '--bake', scratch()]).stderr, /my flag.mtl: no such file; drawn without/);
  writeFileSync(path.join(frames, 'my flag.mtl'), '# Kd 0 0 1\r\nnewmtl red cloth\r\nKd 0.8 0.01 0.01\r\n');
  for (const orbit of ['0,5,4', '180,5,4']) {
    const { data } = nativePicture('crowd', [frames, '--size', '64x64', '--no-backdrop', '--orbit', orbit]);
    const [red, green] = data.subarray(4 * (64 * 32 + 32));
    assert.ok(red > 80 && red > 3 * green, orbit);
  }
});

test('a gap, a wrong count and a damaged frame are each named', () => {
  const frames = writeSequence(at('whole'), cloth(), 8);
  const spoilt = (name, spoil) => {
    cpSync(frames, at(name), { recursive: true });
    spoil(at(name, 'f5.obj'));
    return [at(name), '--bake', at('never')];
  };
  assertRefused('crowd', spoilt('gap', rmSync), /f5.obj: is missing between f4.obj and f6.obj/);
  assertRefused(
    'crowd',
    spoilt('comma', (file) => writeFileSync(file, 'v 1,5 2 3\n')),
    /f5.obj: line 1 has "1,5" where a number/,
  );
  assertRefused(
    'crowd',
    spoilt('beyond', (file) => writeFileSync(file, 'v 1 2 3\nf 1 2 3\n')),
    /f5.obj: has a face that uses a vertex/,
  );
  const stray = tryDemo(
    'crowd',
    spoilt('stray', (file) => writeFileSync(file, objOf(cloth(5, 5)(0)))),
  );
  assert.match(stray.stderr, /f5.obj: has 25 vertices .* every other frame has 96/);

  const [mesh, cache] = writeCache(at('other.pc2'), cloth(5, 5), 4);
  assertRefused(
    'crowd',
    [at('whole/f1.obj'), cache, '--bake', at('never')],
    /other.pc2: has 25 points, and its mesh f1.obj has 96/,
  );
  truncateSync(cache, 500);
  assertRefused('crowd', [mesh, cache, '--bake', at('never')], /other.pc2: is cut off/);
  assertRefused('crowd', [frames, '--export-pose', at('whole/f3.obj')], /would replace the input/);
});

test("the siege's wall stands until it is hit, and then its stones come to rest on the ground", () => {
  const wall = (time) => poseAt(['--no-ui', '--scene', 'siege'], time).map(({ y }) => y);
  const [before, after] = [wall(0), wall(9)];
  assert.ok(after.filter((y, i) => y < before[i] - 1).length > before.length / 4);
  assert.ok(Math.min(...after) > -0.06);
  assert.ok(JSON.parse(runDemo('crowd', ['--scene', 'siege', '--bake', scratch()])).bones > 80);
});
