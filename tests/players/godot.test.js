// players/godot in Godot's editor and renderer, against Godot's own skinning and against the source frames.
// $GODOT_RENDERER may name another rendering method than gl_compatibility.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { Vector3 } from 'three';

import { godotVersion, runGodot, tryGodot, withoutGodot } from '../support/godot.js';
import { artifact, root, runDemo, scratch } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { cloudGap, diagonalOf, loadWithThree, poseWithThree } from '../support/poses.js';
import { startDisplay } from '../support/window.js';
import * as cases from './cases.js';

if (withoutGodot) {
  console.log(`Skipped: ${withoutGodot}.`);
  process.exit(77);
}
console.log(`Godot ${godotVersion}`);

const display = await startDisplay();
after(() => display.close());
const [project, pictures] = [scratch(), artifact('godot')];
const inProject = (...names) => path.join(project, ...names);
const picture = (name) => readPng(path.join(pictures, `${name}.png`));
cpSync(path.join(root, 'players/godot'), project, { recursive: true });
cpSync(path.join(root, 'tests/players/godot'), project, { recursive: true });

const models = Object.fromEntries(Object.entries(cases.MODELS).filter(([, { skip }]) => !skip));
for (const name of Object.keys(models)) cases.bakeInto(project, name);
const simulated = Object.fromEntries(
  Object.keys(cases.SIMULATIONS).map((name) => [name, cases.simulationInto(project, name)]),
);
const packs = Object.keys(cases.PACKS).filter((name) => !cases.skipOfPack(name));
const sourceFrames = Object.fromEntries(packs.map((name) => [name, cases.packInto(project, name)]));
cases.taggedPackInto(project);
cases.slicedPackInto(project);
for (const name of [...packs, 'tagged']) {
  cpSync(inProject(`${name}-frames`), path.join(pictures, `${name}-frames`), { recursive: true });
  rmSync(inProject(`${name}-frames`), { recursive: true });
}
runDemo('crowd', [models['bat-bones'].source, '--bake-format', 'openvat', '--bake', inProject('openvat')]);
runGodot(project, ['--import']);

/** Runs a function of godot/checks.gd. */
function check(name, job = {}) {
  writeFileSync(inProject('job.json'), JSON.stringify(job));
  const renderer = ['--rendering-method', process.env.GODOT_RENDERER ?? 'gl_compatibility'];
  const said = runGodot(project, [...renderer, '--script', 'stage.gd', '--', name, pictures], display.env);
  return JSON.parse(said.match(/^RESULT (.*)$/m)[1]);
}

/** Godot's own import leaves the bat's vertex colours linear, and the fox without normals. */
const MISCOLOURED = /^(bat|fox)-/;

test('a crowd looks as Godot skins its source, between steps and in crossfades', (t) => {
  // The Godot of `./run godot` sees only the temporary folder.
  const copyOf = (source) => {
    const [folder, isWhole] = [scratch(), source.endsWith('.glb')];
    const copy = path.join(folder, path.basename(source));
    cpSync(isWhole ? source : path.dirname(source), isWhole ? copy : folder, { recursive: true });
    return copy;
  };
  const jobOf = (model) => ({ ...model, source: copyOf(model.source), moments: cases.momentsOf(model) });
  check('poses', Object.fromEntries(Object.entries(models).map(([name, model]) => [name, jobOf(model)])));
  const faults = [];
  for (const [name, model] of Object.entries(models)) {
    cases.momentsOf(model).forEach((moment, number) => {
      const pair = ['ours', 'theirs'].map((whose) => picture(`${name}-${number}-${whose}`));
      const [shared, gap] = [cases.overlap(...pair), cases.colorGap(...pair)];
      const line = `${name} ${number}: overlap ${shared.toFixed(4)}, colour ${gap.toFixed(1)}`;
      t.diagnostic(line);
      if (!(shared >= cases.leastOverlap(model, moment) && (gap < 8 || MISCOLOURED.test(name)))) faults.push(line);
    });
  }
  assert.deepEqual(faults, []);
});

test('a simulation of each kind covers what its frames do', () => {
  check('simulations', { frames: cases.SIMULATED_FRAMES, triangles: simulated });
  for (const name of Object.keys(simulated)) {
    for (const frame of cases.SIMULATED_FRAMES) {
      const shared = cases.overlap(picture(`${name}-${frame}-ours`), picture(`${name}-${frame}-theirs`));
      assert.ok(shared > 0.98, `${name} ${frame}: ${shared}`);
    }
  }
});

test('characters move, go, take LODs and finish, long after the start too', () => {
  const { coarse, full, finishes } = check('crowd_life', { model: 'tiger-bones' });
  assert.ok(cases.overlap(picture('churned'), picture('fresh')) > 0.99);
  assert.ok(cases.colorGap(picture('churned'), picture('fresh')) < 1);
  assert.ok(coarse < full / 2, `${coarse} of ${full} triangles`);
  assert.ok(cases.overlap(picture('coarse'), picture('churned')) > 0.85);
  assert.deepEqual(finishes, [[7, true, 'run']]);
});

test("a sprite's frames are the source frames, and it is placed and tinted as a Sprite2D is", () => {
  check('frames', { packs });
  for (const name of packs) {
    sourceFrames[name].forEach((frame, i) => cases.assertSameFrame(picture(`${name}-${i}`), frame));
    assert.ok(difference(picture(`${name}-ours`), picture(`${name}-theirs`), 3).share < 0.005, name);
  }
});

test('a small sprite uses its mip levels, and a large one the nearest filter of its viewport', () => {
  const own = packs.filter((name) => name !== 'godette');
  check('filters', { packs: own });
  for (const name of own) {
    const [small, large] = ['small', 'large'].map((size) =>
      difference(picture(`${name}-${size}-ours`), picture(`${name}-${size}-theirs`), 3),
    );
    assert.ok(small.mean < 9 && large.share < 0.001, `${name}: ${small.mean}, ${large.share}`);
  }
});

test("a crowd's textures are bytes, in sizes that every phone takes", () => {
  const images = check('textures', { models: [...Object.keys(models), ...Object.keys(simulated)] });
  assert.ok(images.length > 20);
  assert.deepEqual(
    images.filter(([isBytes, side]) => !isBytes || side > 2048),
    [],
  );
});

test('a sprite stands on its pivot, and finds its slices, flipped too', () => {
  assert.deepEqual(check('slices'), [...cases.SLICED, [-50, -60, -45, -40, 25, 15]]);
});

test('tags play in their direction for their durations, and say when they loop or end', () => {
  assert.deepEqual(check('tags'), [
    '200 2; 500 3; 900 2; 1200 1; 1200 loop; 1400 2',
    '300 1; 500 0; 600 end, playing false',
    '100 1; 300 0; 400 1; 600 end, playing false',
  ]);
});

test("an OpenVAT export that went through Godot's importers still poses as three.js skins its source", async () => {
  const { width, height, vertices, pixels } = check('openvat', {
    mesh: 'res://openvat/bat.glb',
    texture: 'res://openvat/bat_vat.exr',
  });
  const { 'os-remap': range, animations } = JSON.parse(readFileSync(inProject('openvat/bat-remap_info.json')));
  const [frame, { startFrame, framerate }] = [3, animations.flap];
  const posed = vertices.map(([x, y, z, u, v]) => {
    const texel = pixels[(Math.floor(v * height) + startFrame - 1 + frame) * width + Math.floor(u * width)];
    const [right, forward, up] = texel.map((share, i) => range.Min[i] + share * (range.Max[i] - range.Min[i]));
    return new Vector3(x + right, y + up, z - forward);
  });
  const truth = poseWithThree(await loadWithThree(models['bat-bones'].source), 0, frame / framerate);
  assert.ok(cloudGap(posed, truth) < 0.002 * diagonalOf(truth));
});

test('the editor keeps its importers off the files, imports again only what changed, and names a bad file', () => {
  for (const file of ['tiger-vertices/clip0_normals.png', 'tiger-vertices/mesh.glb', 'cells/page0.png'])
    assert.match(readFileSync(inProject(`${file}.import`), 'utf8'), /importer="skip"/);
  const times = () => ['tiger-bones', 'tiger-vertices'].map((name) => statSync(inProject(name, 'bake.res')).mtimeMs);
  const before = times();
  runDemo('crowd', [models['tiger-bones'].source, '--storage', 'bones', '--bake', inProject('tiger-bones')]);
  cases.bakeInto(inProject('bad'), 'bat-bones');
  rmSync(inProject('bad/bat-bones/bones.bin'));

  const { errors } = tryGodot(project, ['--import']);
  assert.deepEqual(errors, ['ERROR: res://bad/bat-bones/bones.bin: is missing']);
  assert.ok(!existsSync(inProject('bad/bat-bones/crowd.tscn')));
  assert.deepEqual(
    times().map((time, i) => time > before[i]),
    [true, false],
  );
});
