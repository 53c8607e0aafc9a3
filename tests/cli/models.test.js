// FBX, clips from other files, and what gltfpack writes, against three.js and against other programs' conversions.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { NodeIO } from '@gltf-transform/core';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';

import {
  assertRefused,
  nativePicture,
  root,
  runDemo,
  samples,
  scratch,
  tryDemo,
  withoutSamples,
} from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cloudGap, diagonalOf, exportPose, largestGap, loadWithThree, poseWithThree } from '../support/poses.js';

const inCases = (name) => path.join(root, 'tests/cases', name);
const [flower, bat] = [inCases('fbx-text/flower.fbx'), path.join(root, 'assets/crowd/bat.glb')];
const pictureOf = (...args) =>
  nativePicture('crowd', [...args, '--count', 1, '--no-backdrop', '--time', 0.3, '--size', '200x200']);
const open = (...args) => tryDemo('crowd', [...args, '--storage', 'bones', '--bake', scratch()]);
const clipsOf = ({ stdout }) => JSON.parse(stdout).clips.map(({ name }) => name);
const distinct = (points) => [...new Map(points.map((point) => [point.toArray().join(), point])).values()];

// FBX2glTF keeps four weights of a vertex, and these have more. unit/anim/fbx_samples.cpp drops them too, and is exact.
for (const name of ['knight/KnightCharacter', 'velociraptor/Velociraptor']) {
  test(`${name}.fbx poses within 1.5% of FBX2glTF's conversion`, { skip: withoutSamples }, async (t) => {
    const gltf = await loadWithThree(path.join(samples, `fbx/${name}.glb`));
    let worst = 0;
    for (const [number, clip] of gltf.animations.entries()) {
      const time = (0.2 + 0.06 * number) * clip.duration;
      const truth = distinct(poseWithThree(gltf, number, time));
      const ours = exportPose(path.join(samples, `fbx/${name}.fbx`), '--clips', clip.name, '--time', time).points;
      worst = Math.max(worst, cloudGap(distinct(ours), truth) / diagonalOf(truth));
    }
    t.diagnostic(`${worst}`);
    assert.ok(worst < 0.015, `${worst}`);
  });
}

test("an FBX model plays the clips of other FBX files as three.js's FBXLoader does", { skip: withoutSamples }, (t) => {
  const file = (name) => path.join(samples, `fbx/arnaud/${name}.fbx`);
  t.mock.method(console, 'warn', () => {});
  globalThis.window ??= {};
  const [scene, { animations }] = ['arnaud', 'walk'].map((name) =>
    new FBXLoader().parse(new Uint8Array(readFileSync(file(name))).buffer, ''),
  );
  const truth = distinct(poseWithThree({ scene, animations }, 0, 0.4));
  const ours = distinct(
    exportPose(file('arnaud'), file('run'), file('walk'), '--clips', 'walk', '--time', 0.4, '--keep-root-motion')
      .points,
  );
  // FBXLoader keeps the file's units.
  const metres = scene.userData.unitScaleFactor / 100;
  for (const point of truth) point.multiplyScalar(metres);
  assert.ok(cloudGap(ours, truth) < 0.01 * diagonalOf(truth), `${cloudGap(ours, truth) / diagonalOf(truth)}`);
});

test("an FBX file's embedded and neighbouring textures show the right way up, and a missing one is a warning", () => {
  const { data } = pictureOf(flower);
  const meanRow = (matches) => {
    const rows = [];
    for (let i = 0; i < data.length; i += 4) if (matches(...data.subarray(i, i + 3))) rows.push(Math.floor(i / 800));
    assert.ok(rows.length > 40);
    return rows.reduce((sum, row) => sum + row) / rows.length;
  };
  const rows = [
    (r, g) => r > 3 * g,
    (r, g, b) => b > 3 * g,
    (r, g) => g > 3 * r,
    (r, g, b) => Math.min(r, g) > 3 * b,
  ].map(meanRow);
  assert.deepEqual(
    rows,
    [...rows].sort((a, b) => a - b),
  );

  const alone = path.join(scratch(), 'flower.fbx');
  cpSync(flower, alone);
  const { status, stderr } = open(alone);
  assert.equal(status, 0);
  assert.match(stderr, /^warning: .*stem\.png: .*drawn without this texture\n$/);
});

test('of one model in both formats, the glTF opens', () => {
  const folder = scratch();
  cpSync(flower, `${folder}/hero.fbx`);
  cpSync(bat, `${folder}/hero.glb`);
  assert.deepEqual(clipsOf(open(folder)), ['flap', 'glide', 'flutter']);
});

test('a damaged FBX file opens, or gets one line that names it', () => {
  const text = readFileSync(flower, 'utf8');
  const numbers = [...text.matchAll(/-?\d+/g)];
  const file = path.join(scratch(), 'bad.fbx');
  MathUtils.seededRandom(5);
  const any = (list) => list[Math.floor(MathUtils.seededRandom() * list.length)];
  let refusals = 0;
  for (let round = 0; round < 40; round++) {
    const { index, 0: number } = any(numbers);
    const rest = round % 4 === 0 ? '' : any(['0', '-7', '4', '2000000000', '1e39']) + text.slice(index + number.length);
    writeFileSync(file, text.slice(0, index) + rest);
    const { status, stderr } = open(file);
    if (status !== 0) assert.match(`${status} ${stderr}`, /^1 .*bad\.fbx: .*\n$/);
    refusals += status;
  }
  assert.ok(refusals >= 10);
});

/** The case's walk, changed as another exporter would have written it. */
async function walkFile(name, change) {
  const document = await new NodeIO().read(inCases('separate-clips/walk.glb'));
  change(document.getRoot(), document);
  const file = path.join(scratch(), name);
  await new NodeIO().write(file, document);
  return file;
}
const character = inCases('separate-clips/character.glb');
const walkPose = (...files) => exportPose(...files, '--clip', 0, '--time', 0.2, '--mode', 'plain').points;

test('joints match whatever their prefix, units and axis of up, and those that do not are named', async () => {
  const right = walkPose(inCases('separate-clips/equivalent.glb'));
  for (const prefix of ['mixamorig:', 'mixamorig1', 'Bip01 ', 'Armature|DEF-']) {
    const file = await walkFile('Strut.glb', (gltf) => {
      for (const node of gltf.listNodes()) node.setName(prefix + node.getName().toUpperCase());
      gltf.listAnimations()[0].setName('mixamo.com');
    });
    assert.ok(largestGap(walkPose(file, character), right) < 1e-4, prefix);
    assert.deepEqual(clipsOf(open(character, file)), ['Strut']);
  }

  const up = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2);
  const inCentimetres = await walkFile('cm.glb', (gltf) => {
    const moved = (node, values) =>
      new Vector3(...values)
        .multiplyScalar(100)
        .applyQuaternion(node.getName() === 'hips' ? up : new Quaternion())
        .toArray();
    for (const node of gltf.listNodes()) node.setTranslation(moved(node, node.getTranslation()));
    for (const channel of gltf.listAnimations()[0].listChannels()) {
      const [node, keys] = [channel.getTargetNode(), channel.getSampler().getOutput()];
      for (let i = 0; i < keys.getCount(); i++) {
        const value = keys.getElement(i, []);
        if (channel.getTargetPath() === 'translation') keys.setElement(i, moved(node, value));
        if (channel.getTargetPath() === 'rotation' && node.getName() === 'hips')
          keys.setElement(i, new Quaternion(...value).premultiply(up).toArray());
      }
    }
    gltf.listNodes().at(-1).setScale([0.01, 0.01, 0.01]).setRotation(up.clone().invert().toArray());
  });
  assert.ok(largestGap(walkPose(character, inCentimetres), right) < 1e-4);

  const odd = await walkFile('odd.glb', (gltf) => gltf.listNodes()[1].setName('antenna'));
  assert.match(
    open(character, odd).stderr,
    /odd\.glb: 1 of its 6 moving joints has no match in character\.glb: "antenna"/,
  );
  const withHelper = await walkFile('helped.glb', (gltf, document) => {
    const helper = document.createNode('footsteps');
    gltf.listNodes()[0].addChild(helper);
    const [walk] = gltf.listAnimations();
    walk.addChannel(walk.listChannels()[0].clone().setTargetNode(helper));
  });
  assert.equal(open(character, withHelper).stderr, '');
  assert.match(open(character, bat).stderr, /bat\.glb: was left out: it has no new clip/);
  assertRefused('crowd', [odd, '--bake', scratch()], /odd\.glb: has no triangles.*together with its model/);
});

const gltfpack = (input, ...options) => {
  const file = path.join(scratch(), 'packed.glb');
  execFileSync(path.join(root, 'node_modules/.bin/gltfpack'), ['-i', input, '-o', file, ...options], { stdio: 'pipe' });
  return file;
};

for (const options of [[], ['-cc'], ['-cc', '-ce', 'khr'], ['-cz'], ['-cz', '-vpf', '-vc', '12']]) {
  test(`gltfpack ${options.join(' ')} opens, posed as three.js poses it and coloured as before`, async () => {
    const file = gltfpack(bat, ...options);
    assert.equal(readFileSync(file).includes('KHR_meshopt_compression'), options.length > 1 || options[0] === '-cz');
    const truth = poseWithThree(await loadWithThree(file), 0, 0.3);
    assert.ok(
      largestGap(exportPose(file, '--clip', 0, '--time', 0.3, '--mode', 'plain').points, truth) <
        1e-4 * diagonalOf(truth),
    );
    assert.ok(difference(pictureOf(file, '--clip', 0), pictureOf(bat, '--clip', 0)).share < 0.01);
  });
}

test("gltfpack's instances are all drawn", async () => {
  const document = await new NodeIO().read(inCases('required-extensions/equivalent.glb'));
  const gltf = document.getRoot();
  for (const clip of gltf.listAnimations()) clip.dispose();
  for (let i = 1; i < 5; i++) {
    const copy = document.createNode().setMesh(gltf.listMeshes()[0]).setTranslation([i, 0, -i]).setScale([1, i, 1]);
    gltf.listScenes()[0].addChild(copy.setRotation([0, Math.sin(i), 0, Math.cos(i)]));
  }
  const plain = path.join(scratch(), 'copies.glb');
  await new NodeIO().write(plain, document);
  const [file, truth] = [gltfpack(plain, '-mi'), poseWithThree(await loadWithThree(plain))];
  assert.ok(readFileSync(file).includes('EXT_mesh_gpu_instancing'));
  assert.ok(cloudGap(exportPose(file).points, truth) < 0.002 * diagonalOf(truth));
});

test('a Basis texture or a finer material is a warning, and an unknown extension a refusal', async () => {
  const requiring = async (extension) => {
    const { json, resources } = await new NodeIO().writeJSON(
      await new NodeIO().read(inCases('required-extensions/equivalent-webp.glb')),
    );
    json.textures[0] = { extensions: { KHR_texture_basisu: { source: 0 } } };
    const folder = scratch();
    for (const [name, bytes] of Object.entries(resources)) writeFileSync(path.join(folder, name), bytes);
    writeFileSync(
      `${folder}/a.gltf`,
      JSON.stringify({ ...json, extensionsRequired: ['KHR_texture_basisu', extension] }),
    );
    return `${folder}/a.gltf`;
  };
  const { status, stderr } = open(await requiring('KHR_materials_sheen'));
  assert.equal(status, 0);
  assert.match(stderr, /without KHR_materials_sheen[^]*left out for its material's colour/);
  assertRefused('crowd', [await requiring('ACME_nurbs'), '--bake', scratch()], /needs the extension ACME_nurbs/);
});

test('a model that one clip mirrors and another does not is right side out in both', async () => {
  const document = await new NodeIO().read(inCases('negative-scale/keyed.glb'));
  const gltf = document.getRoot();
  const channel = gltf
    .listAnimations()[0]
    .listChannels()
    .find((one) => one.getTargetPath() === 'scale');
  const ones = channel.getSampler().getOutput().clone();
  const sampler = channel
    .getSampler()
    .clone()
    .setOutput(ones.setArray(ones.getArray().map(Math.abs)));
  document.createAnimation('plain').addSampler(sampler).addChannel(channel.clone().setSampler(sampler));
  const [both, plain] = ['both.glb', 'plain.glb'].map((name) => path.join(scratch(), name));
  await new NodeIO().write(both, document);
  gltf.listAnimations()[0].dispose();
  await new NodeIO().write(plain, document);
  for (const [clip, alone] of [
    ['spin', inCases('negative-scale/equivalent-keyed.glb')],
    ['plain', plain],
  ])
    assert.ok(difference(pictureOf(both, '--clips', clip), pictureOf(alone, '--clips', clip)).share < 0.002, clip);
  runDemo('crowd', [both, '--bake', scratch()]);
});
