// The crowd program on files made here: glTF's corners, bad input, bakes and the shared command line.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression } from '@gltf-transform/extensions';
import validator from 'gltf-validator';
import { MeshoptEncoder } from 'meshoptimizer';
import { PNG } from 'pngjs';

import { assertRefused, nativeBench, nativePicture, root, runDemo, scratch, tryDemo } from '../support/native.js';
import { writeLargeModel } from '../support/large-model.js';
import { difference } from '../support/pictures.js';
import { cloudGap, diagonalOf, exportPose, largestGap, loadWithThree, poseWithThree } from '../support/poses.js';

const folder = scratch();
const bat = path.join(root, 'assets/crowd/bat.glb');
const small = ['--size', '320x180'];
const SQUARE = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];

/** Writes a .gltf of one square as a strip. `change(json, primitive, accessor)` makes it the case at hand. */
function model(change = () => {}, name = 'model.gltf') {
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    buffers: [],
    bufferViews: [],
    accessors: [],
  };
  const accessor = (array, type, more = {}) => {
    const uri = `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString('base64')}`;
    const buffer = json.buffers.push({ uri, byteLength: array.byteLength }) - 1;
    const bufferView = json.bufferViews.push({ buffer, byteLength: array.byteLength }) - 1;
    const componentType = { Uint8Array: 5121, Int16Array: 5122, Float32Array: 5126 }[array.constructor.name];
    const count = array.length / { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 }[type];
    return json.accessors.push({ bufferView, componentType, type, count, ...more }) - 1;
  };
  const primitive = { mode: 5, attributes: { POSITION: accessor(new Float32Array(SQUARE), 'VEC3') } };
  json.meshes = [{ primitives: [primitive] }];
  change(json, primitive, accessor);
  writeFileSync(path.join(folder, name), JSON.stringify(json));
  return path.join(folder, name);
}

const flat = (points) => points.flatMap((point) => point.toArray().map((value) => Math.round(value * 1000) / 1000 + 0));

test('strips and fans keep their winding, and a mirrored node turns it back', () => {
  assert.deepEqual(exportPose(model()).faces, [
    [1, 2, 3],
    [2, 4, 3],
  ]);
  assert.deepEqual(exportPose(model((_, primitive) => (primitive.mode = 6))).faces, [
    [2, 3, 1],
    [3, 4, 1],
  ]);
  assert.deepEqual(exportPose(model((json) => (json.nodes[0].scale = [-1, 1, 1]))).faces[0], [1, 3, 2]);
});

test('quantised, strided positions open', () => {
  const file = model((json, primitive, accessor) => {
    const padded = SQUARE.flatMap((value, i) => (i % 3 === 2 ? [0, 99] : [value * -32768]));
    primitive.attributes.POSITION = accessor(new Int16Array(padded), 'VEC3', { count: 4, normalized: true });
    json.bufferViews[1].byteStride = 8;
    json.extensionsRequired = ['KHR_mesh_quantization'];
  });
  assert.deepEqual(
    flat(exportPose(file).points),
    SQUARE.map((value) => 0 - value),
  );
});

// three.js reads only the first four influences, so here the specification gives the answer.
test("eight influences all count, weights are rescaled to 1, and the skinned node's own transform is ignored", () => {
  const file = model((json, { attributes }, accessor) => {
    const joints = [1, 2, 3, 4, 5, 6, 7, 8];
    json.nodes = [{ mesh: 0, skin: 0, translation: [100, 0, 0] }, ...joints.map((z) => ({ translation: [0, 0, z] }))];
    json.skins = [{ joints }];
    for (const set of [0, 1]) {
      attributes[`JOINTS_${set}`] = accessor(
        Uint8Array.from({ length: 16 }, (_, i) => 4 * set + (i % 4)),
        'VEC4',
      );
      attributes[`WEIGHTS_${set}`] = accessor(new Float32Array(16).fill(0.22), 'VEC4');
    }
  });
  for (const mode of ['plain', 'tuned']) {
    assert.deepEqual(
      flat(exportPose(file, '--mode', mode).points),
      SQUARE.map((value, i) => (i % 3 === 2 ? 4.5 : value)),
    );
  }
});

test('a buffer is found by a percent-encoded name with a plus, in a file with a BOM', () => {
  mkdirSync(path.join(folder, 'dé jà'));
  writeFileSync(path.join(folder, 'dé jà/a+b.bin'), new Float32Array(SQUARE));
  const file = model((json) => (json.buffers[0].uri = 'd%C3%A9%20j%C3%A0/a+b.bin'));
  writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8')}\r\n`);
  assert.deepEqual(flat(exportPose(file).points), SQUARE);
});

test('factor, texture and vertex colour multiply; a mask cuts holes; only a double-sided back shows', () => {
  const png = Object.assign(new PNG({ width: 2, height: 1 }), { data: Buffer.from([255, 255, 100, 255, 0, 0, 0, 0]) });
  const file = (doubleSided) =>
    model((json, primitive, accessor) => {
      primitive.material = 0;
      primitive.attributes.TEXCOORD_0 = accessor(new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), 'VEC2');
      primitive.attributes.COLOR_0 = accessor(
        new Float32Array(12).map((_, i) => (i % 3 === 1 ? 0.216 : 1)),
        'VEC3',
      );
      json.images = [{ uri: `data:image/png;base64,${PNG.sync.write(png).toString('base64')}` }];
      json.samplers = [{ magFilter: 9728 }];
      json.textures = [{ source: 0, sampler: 0 }];
      const pbrMetallicRoughness = { baseColorFactor: [0.527, 1, 1, 1], baseColorTexture: { index: 0 } };
      json.materials = [
        { pbrMetallicRoughness, alphaMode: 'MASK', doubleSided, extensions: { KHR_materials_unlit: {} } },
      ];
    });
  const halves = (input, yaw, mode = 'tuned') => {
    const view = ['--count', 1, '--no-backdrop', '--size', '64x64', '--orbit', `${yaw},0,1.3`, '--target', '0,0.5,0'];
    const { data } = nativePicture('crowd', [input, ...view, '--mode', mode]);
    return [16, 48].map((x) => [...data.subarray(4 * (32 * 64 + x), 4 * (32 * 64 + x) + 3)]);
  };
  const [paint, backdrop] = [
    [192, 128, 100],
    [51, 56, 71],
  ];
  const assertNear = (found, wanted) =>
    assert.ok(
      found.flat().every((value, i) => Math.abs(value - wanted.flat()[i]) <= 3),
      `${found}`,
    );
  for (const mode of ['plain', 'classic', 'tuned']) assertNear(halves(file(false), 0, mode), [paint, backdrop]);
  assertNear(halves(file(false), 180), [backdrop, backdrop]);
  assertNear(halves(file(true), 180), [backdrop, paint]);
});

test('EXT_meshopt_compression opens', async () => {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  const document = await io.read(bat);
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method: 'filter' });
  const file = path.join(folder, 'packed.glb');
  await io.write(file, document);
  const truth = poseWithThree(await loadWithThree(file), 0, 0.1);
  assert.ok(largestGap(exportPose(file, '--time', 0.1).points, truth) < 0.002 * diagonalOf(truth));
});

const faults = [
  [/needs the extension VENDOR_magic/, (json) => (json.extensionsRequired = ['VENDOR_magic'])],
  [
    /index 9 is out of range: there are 4 vertices/,
    (_, primitive, accessor) => (primitive.indices = accessor(new Uint8Array([0, 1, 9]), 'SCALAR')),
  ],
  [/nodes\[0\]\.mesh: index 3 is out of range/, (json) => (json.nodes[0].mesh = 3)],
  [/cycle/, (json) => (json.nodes = [{ mesh: 0, children: [1] }, { children: [0] }])],
  [/accessors\[0\]: runs past the end/, (json) => (json.accessors[0].count = 5)],
  [/2000000000 vertices; the limit is/, (json) => (json.accessors[0].count = 2e9)],
  [
    /not finite/,
    (_, { attributes }, accessor) => (attributes.POSITION = accessor(new Float32Array(9).fill(NaN), 'VEC3')),
  ],
  [/gone\.bin: no such file/, (json) => (json.buffers[0].uri = 'gone.bin')],
  [/not a regular file/, (json) => (json.buffers[0].uri = '/dev/zero')],
  [/no triangles/, (_, primitive) => (primitive.mode = 0)],
];
for (const [cause, change] of faults) {
  test(`bad input: ${cause.source}`, () =>
    assertRefused('crowd', [model(change, '%s.gltf'), '--headless'], /%s\.gltf/, cause));
}

test('a truncated file, an unknown clip and an unwritable output each get one line', () => {
  const cut = path.join(folder, 'cut.glb');
  writeFileSync(cut, readFileSync(bat).subarray(0, 9000));
  assertRefused('crowd', [cut, '--headless'], /cut\.glb: is cut short/);
  assertRefused('crowd', [bat, '--clip', 'swim', '--headless'], /no clip "swim".*"glide"/);
  assertRefused('crowd', [model(), '--export-pose', `${cut}/pose.obj`], /cut\.glb/);
});

test('a chain of 60,000 nodes opens', () => {
  const file = model(
    (json) =>
      (json.nodes = Array.from({ length: 60_000 }, (_, i) => (i < 59_999 ? { children: [i + 1] } : { mesh: 0 }))),
  );
  assert.deepEqual(flat(exportPose(file).points), SQUARE);
});

test('wrong usage exits with 2; help and version with 0', () => {
  for (const args of [['--count', 0], ['--mode', 'fast'], ['--size', '9'], ['--frobnicate']])
    assert.equal(tryDemo('crowd', args).status, 2);
  assert.match(runDemo('crowd', ['--version']), /^zoetrope-crowd \d+\.\d+\.\d+\n$/);
  const manual = readFileSync(path.join(root, 'docs/command-line.md'), 'utf8');
  for (const [option] of runDemo('crowd', ['--help']).matchAll(/--[a-z-]+/g))
    assert.ok(manual.includes(option), option);
});

test('classic mode reports clipping, and within its range is right to a colour step', async () => {
  assert.match(
    tryDemo('crowd', [bat, '--mode', 'classic', '--max-offset', 0.1, '--count', 1, '--headless']).stderr,
    /clipped \d+ offsets/,
  );
  const truth = poseWithThree(await loadWithThree(bat), 0, 0.2);
  assert.ok(largestGap(exportPose(bat, '--mode', 'classic', '--time', 0.2).points, truth) <= (Math.sqrt(3) * 2) / 255);
});

test('a bake is valid glTF with its JSON and PNGs, and opens again from its folder', async () => {
  const truth = poseWithThree(await loadWithThree(bat), 1, 0.77);
  for (const format of ['zoetrope', 'openvat']) {
    const out = path.join(folder, format);
    const report = JSON.parse(
      runDemo('crowd', [bat, '--bake', out, '--bake-format', format, '--clips', 'glide,0', '--once', 'flap']),
    );
    assert.deepEqual(
      report.clips.map((clip) => clip.name),
      ['glide', 'flap'],
    );
    assert.ok(report.texture_bytes > 0 && report.max_error > 0 && report.max_error <= report.tolerance);

    const mesh = readdirSync(out).find((name) => name.endsWith('.glb'));
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path.join(out, mesh))));
    assert.deepEqual(
      issues.messages.filter((message) => message.severity < 2),
      [],
    );
    assert.ok(cloudGap(exportPose(out, '--clip', 'glide', '--time', 0.77).points, truth) <= report.tolerance * 1.05);
  }
});

test('--bake writes the smaller storage, and vertices as version 1 when asked', async () => {
  const tiger = path.join(root, 'assets/crowd/tiger.glb');
  const version = (out) => JSON.parse(readFileSync(path.join(out, 'bake.json'), 'utf8')).version;
  const out = scratch();
  const vertices = JSON.parse(runDemo('crowd', [tiger, '--bake', out, '--storage', 'vertices']));
  assert.equal(version(out), 1);

  const report = JSON.parse(runDemo('crowd', [tiger, '--bake', out]));
  assert.ok(report.texture_bytes < vertices.texture_bytes / 4);
  const fresh = scratch();
  runDemo('crowd', [tiger, '--bake', fresh]);
  assert.deepEqual(readdirSync(out), readdirSync(fresh));
  assert.deepEqual([version(out), report.storage, report.within_tolerance], [2, 'bones', true]);
  assert.equal(
    (await validator.validateBytes(new Uint8Array(readFileSync(path.join(out, 'mesh.glb'))))).issues.numErrors,
    0,
  );
  const truth = poseWithThree(await loadWithThree(tiger), 1, 0.77);
  assert.ok(cloudGap(exportPose(out, '--clip', 1, '--time', 0.77).points, truth) <= report.tolerance * 1.05);
  assertRefused('crowd', [out, '--bake', scratch(), '--bake-format', 'openvat'], /holds only vertices/);
});

test('--attach may be repeated, and a wrong mesh, joint or prop gets one line', () => {
  const square = model((json) => (json.nodes[0].name = 'square'), 'a,b.gltf');
  const { points } = exportPose(square, '--attach', `square=${square}`, '--attach', `square=${square}`);
  assert.deepEqual(flat(points), [...SQUARE, ...SQUARE, ...SQUARE]);
  assertRefused('crowd', [square, '--hide', 'hat', '--headless'], /a,b\.gltf: has no mesh "hat"; it has "square"/);
  assertRefused('crowd', [square, '--hide', 'square', '--headless'], /nothing left to draw/);
  assertRefused('crowd', [square, '--attach', `hand=${square}`, '--headless'], /no joint "hand"; it has "square"/);
  assertRefused('crowd', [square, '--attach', 'square=gone.glb', '--headless'], /gone\.glb: no such file/);
  assert.equal(tryDemo('crowd', [square, '--attach', 'square']).status, 2);
});

test('50,000 vertices with 30 s of animation play with textures of 2048 pixels', async () => {
  const file = await writeLargeModel(folder);
  const gltf = await loadWithThree(file);
  for (const storage of ['vertices', 'bones']) {
    const played = exportPose(file, '--minimum-limits', '--storage', storage, '--time', 29.71).points;
    assert.ok(largestGap(played, poseWithThree(gltf, 0, 29.71)) < 0.001 * diagonalOf(poseWithThree(gltf)), storage);
  }
});

test('the built-in models are what their generator writes, and valid', async () => {
  execFileSync(process.execPath, [path.join(root, 'assets/crowd/generate.js'), folder]);
  for (const name of ['bat.glb', 'scenery.glb']) {
    const committed = readFileSync(path.join(root, 'assets/crowd', name));
    assert.ok(committed.equals(readFileSync(path.join(folder, name))), name);
    assert.equal((await validator.validateBytes(new Uint8Array(committed))).issues.numErrors, 0);
  }
});

test('the same time and seed give the same picture, in every mode and kind of context', () => {
  const picture = (...args) =>
    nativePicture('crowd', [...small, '--count', 60, '--time', 7.3, '--no-impostors', ...args]);
  const first = picture();
  assert.equal(difference(first, picture()).largest, 0);
  assert.ok(difference(first, picture('--seed', 2)).share > 0.01);
  for (const args of [['--mode', 'plain'], ['--desktop-gl'], ['--minimum-limits']]) {
    assert.ok(difference(first, picture(...args), 32).share < 0.01, args.join(' '));
  }
});

test('the whole crowd is framed whatever the units', () => {
  const [metres, ...others] = [1, 1e-4, 1e5].map((unit) =>
    nativePicture('crowd', [
      model((json) => (json.nodes[0].scale = [unit, unit, unit])),
      ...small,
      '--count',
      25,
      '--clip',
      0,
    ]),
  );
  for (const other of others) assert.ok(difference(metres, other).share < 0.01);
});

test('--bench reports its figures, and no mode allocates in a steady frame', () => {
  for (const mode of ['plain', 'classic', 'tuned']) {
    const figures = nativeBench('crowd', ['--size', '96x54', '--count', 40, '--mode', mode], 40);
    const keys =
      'renderer frame_ms frame_p95_ms frame_max_ms cpu_ms gpu_ms load_ms draw_calls triangles gpu_bytes allocations';
    assert.deepEqual(Object.keys(figures), keys.split(' '));
    assert.equal(figures.allocations, 0, mode);
    assert.ok(figures.triangles > 5000 && figures.gpu_bytes > 0);
  }
});
