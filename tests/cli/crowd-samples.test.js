// Every sample model beside three.js, and the figures that are promised for Fox, RobotExpressive and the knight.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { FloatType, Vector3 } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';

import { nativeBench, nativePicture, needSamples, runDemo, samples, scratch } from '../support/native.js';
import { cloudGap, diagonalOf, exportPose, largestGap, loadWithThree, poseWithThree } from '../support/poses.js';

needSamples();
const sample = (name) => path.join(samples, 'gltf', name);
const [fox, robot] = [sample('Fox/Fox.glb'), sample('RobotExpressive/RobotExpressive.glb')];
const [knight, sword] = ['Knight.glb', 'sword_1handed.gltf'].map((name) =>
  sample(`../gltf-characters/kaykit-knight/${name}`),
);
const models = readdirSync(sample(''), { recursive: true }).filter(
  (name) => /\.gl(b|tf)$/.test(name) && !/Draco/.test(name),
);

for (const name of [
  ...models.sort(),
  path.relative(sample(''), knight),
  '../gltf-pbr/vintage-fan/vintageFan_animated.gltf',
]) {
  test(`${name} is posed as three.js poses it, in both storages`, async () => {
    const gltf = await loadWithThree(sample(name));
    const diagonal = diagonalOf(poseWithThree(gltf));
    const clips = gltf.animations.length > 0 ? gltf.animations : [{ duration: 0 }];
    for (const [clip, { duration }] of clips.entries()) {
      // Its clips each move an object of their own, so one that plays them all comes first.
      const number = name.startsWith('InterpolationTest') ? clip + 1 : clip;
      if (clips.length > 20 && clip % 24 !== 1) continue;
      const shares = clips.length > 3 ? [0.3719, 0.9931] : duration > 0 ? [0.0813, 0.5, 0.9931] : [0];
      for (const [index, share] of shares.entries()) {
        const time = share * duration;
        const truth = poseWithThree(gltf, clip, time);
        for (const way of ['--storage=vertices', '--storage=bones', '--mode=plain'].slice(0, index === 0 ? 3 : 2)) {
          const allowed = way === '--mode=plain' ? 0.00002 : 0.002;
          const gap = largestGap(exportPose(sample(name), '--clips', number, '--time', time, way).points, truth);
          assert.ok(gap <= allowed * diagonal, `${way}, clip ${clip} at ${time} s: ${gap / diagonal} of the diagonal`);
        }
      }
    }
  });
}

test('a Draco model moves like its uncompressed twin', () => {
  const [packed, plain] = ['glTF-Draco/RiggedSimple.gltf', 'RiggedSimple.glb'].map(
    (name) => exportPose(sample(`RiggedSimple/${name}`), '--time', 1).points,
  );
  assert.ok(cloudGap(packed, plain) < 0.003 * diagonalOf(plain));
});

for (const model of [fox, robot]) {
  test(`${path.basename(model)} bakes within its tolerance to at most 3 bytes a vertex for each 1/60 s`, (t) => {
    const report = JSON.parse(runDemo('crowd', [model, '--bake', scratch()]));
    const sixtieths = 60 * report.clips.reduce((sum, clip) => sum + clip.duration, 0);
    const bytes = report.texture_bytes / report.source_vertices / sixtieths;
    t.diagnostic(`${bytes.toFixed(2)} bytes, ${report.texture_bytes} in all`);
    assert.ok(report.within_tolerance);
    assert.ok(bytes <= 3);
  });
}

test("the knight's 76 clips take less than its file, and 3,000 of it under 40 MB with their landscape", () => {
  const report = JSON.parse(runDemo('crowd', [knight, '--storage', 'auto', '--bake', scratch()]));
  assert.deepEqual([report.storage, report.clips.length, report.within_tolerance], ['bones', 76, true]);
  assert.ok(report.texture_bytes < statSync(knight).size);
  const { gpu_bytes: bytes } = nativeBench('crowd', [knight, '--count', 3000, '--overview'], 1);
  assert.ok(bytes < 40e6, `${bytes}`);
});

test('a sword on a joint, and hidden meshes, are as three.js has them', async () => {
  const hidden = ['1H_Sword', '2H_Sword', 'Badge_Shield'];
  const gltf = await loadWithThree(knight);
  gltf.scene.getObjectByName('handslotr').add((await loadWithThree(sword)).scene);
  for (const name of hidden) gltf.scene.getObjectByName(name).removeFromParent();
  const truth = poseWithThree(gltf, 0, 0.6);
  const edits = ['--hide', hidden.join(), '--attach', `handslot.r=${sword}`, '--time', 0.6];
  const bake = scratch();
  runDemo('crowd', [knight, '--clips', 0, '--storage', 'bones', '--bake', bake]);
  for (const args of [[knight, '--clips', 0], [knight, '--clips', 0, '--mode', 'plain'], [bake]]) {
    const { points, faces } = exportPose(...args, ...edits);
    const drawn = [...new Set(faces.flat())].map((index) => points[index - 1]);
    assert.ok(cloudGap(drawn, truth) < 0.002 * diagonalOf(truth), args.join(' '));
  }
});

test("TextureEncodingTest's spheres look alike in each row, whether by factor or by map", () => {
  const file = sample('../gltf-pbr/TextureEncodingTest/TextureEncodingTest.glb');
  const { data, width } = nativePicture('crowd', [
    file,
    '--count',
    1,
    '--no-backdrop',
    '--ortho',
    '--orbit',
    '0,0,20',
    '--size',
    '400x400',
  ]);
  const rows = [97, 170, 242].map((y) =>
    [168, 240, 313, 385].map((x) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)]),
  );
  for (const row of rows)
    for (const color of row)
      assert.ok(
        color.every((value, c) => Math.abs(value - row[0][c]) <= 6),
        `${row.join(' | ')}`,
      );
  assert.ok(rows[1][0][1] > 120 && rows[1][0][0] < 40 && rows[2][0][0] > 100, `${rows.join(' | ')}`);
});

function coverage({ data }) {
  const sum = [0, 0, 0];
  let pixels = 0;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] === 51 && data[i + 1] === 56 && data[i + 2] === 71) continue; // The colour without a backdrop.
    pixels++;
    for (const c of [0, 1, 2]) sum[c] += data[i + c];
  }
  return [pixels, ...sum.map((value) => value / pixels)];
}

const views = {
  '3,000 foxes': [fox, '--count', 3000],
  '100 foxes': [fox, '--count', 100],
  'foxes from within': [fox, '--count', 1500, '--orbit', '20,12,700', '--target', '0,40,0'],
  '1,000 robots': [robot, '--count', 1000, '--clips', 'Walking,Wave'],
};
for (const [name, args] of Object.entries(views)) {
  test(`${name} cover the same pixels in the same colour as in plain, within 5%`, (t) => {
    const [tuned, plain] = ['tuned', 'plain'].map((mode) =>
      coverage(nativePicture('crowd', [...args, '--mode', mode, '--no-backdrop', '--msaa', 0, '--time', 5.3])),
    );
    const ratios = tuned.map((value, i) => value / plain[i]);
    t.diagnostic(`pixels, red, green, blue: ${ratios.map((ratio) => ratio.toFixed(3)).join(' ')}`);
    assert.ok(plain[0] > 10_000 && plain[0] < 800_000);
    for (const ratio of ratios) assert.ok(Math.abs(ratio - 1) <= 0.05);
  });
}

/** OpenVAT's published formula, with three.js reading the files. */
async function playOpenVat(base, frame) {
  const { Min, Max } = JSON.parse(readFileSync(`${base}-remap_info.json`, 'utf8'))['os-remap'];
  const { data, width, height } = new EXRLoader()
    .setDataType(FloatType)
    .parse(new Uint8Array(readFileSync(`${base}_vat.exr`)).buffer);
  const { position, uv1 } = (await loadWithThree(`${base}.glb`)).scene.getObjectByProperty('isMesh', true).geometry
    .attributes;
  return Array.from({ length: position.count }, (_, i) => {
    const row = height - 1 - Math.floor(uv1.getY(i) * height) - frame; // three.js turns the picture over.
    const texel = 4 * (row * width + Math.floor(uv1.getX(i) * width));
    const [x, y, z] = [0, 1, 2].map((c) => Min[c] + data[texel + c] * (Max[c] - Min[c]));
    return new Vector3().fromBufferAttribute(position, i).add(new Vector3(x, z, -y));
  });
}

test('a real OpenVAT export opens, and plays by its formula', async () => {
  const folder = path.join(samples, 'openvat-export');
  const truth = await playOpenVat(path.join(folder, 'Collection'), 40 + 12);
  assert.ok(largestGap(exportPose(folder, '--clip', 'Cheer', '--time', 0.5).points, truth) < 1e-4 * diagonalOf(truth));
});

test('our OpenVAT export plays, by that formula, as three.js skins the source', async () => {
  const folder = scratch();
  runDemo('crowd', [fox, '--bake', folder, '--bake-format', 'openvat']);
  const { startFrame, framerate } = JSON.parse(readFileSync(`${folder}/Fox-remap_info.json`, 'utf8')).animations.Walk;
  const truth = poseWithThree(await loadWithThree(fox), 1, 9 / framerate);
  assert.ok(cloudGap(await playOpenVat(`${folder}/Fox`, startFrame - 1 + 9), truth) < 0.001 * diagonalOf(truth));
});
