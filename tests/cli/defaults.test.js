// What zoetrope-crowd makes of ordinary models with no option.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { KHRMaterialsTransmission } from '@gltf-transform/extensions';
import { PNG } from 'pngjs';

import { paint, speckle } from '../support/frames.js';
import { assertRefused, contentsOf, nativePicture, root, runDemo, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cloudGap, exportPose, loadWithThree, poseWithThree } from '../support/poses.js';
import { biped, gltfIo, Puppet, walking } from '../support/puppet.js';

const file = (name = 'puppet.glb') => path.join(scratch(), name);
const shot = (model, ...args) =>
  nativePicture('crowd', [model, '--count', 1, '--no-backdrop', '--time', 0.3, '--size', '96x96', ...args]);
const middleOf = ({ data, width, height }) => {
  const sum = [0, 0, 0];
  for (let i = 0; i < 64; i++) {
    const at = 4 * ((height / 2 - 4 + (i >> 3)) * width + width / 2 - 4 + (i % 8));
    for (const channel of [0, 1, 2]) sum[channel] += data[at + channel] / 64;
  }
  return sum;
};

function bake(model, ...args) {
  const folder = scratch();
  const report = JSON.parse(runDemo('crowd', [model, '--bake', folder, ...args]));
  return { folder, report, ...JSON.parse(readFileSync(path.join(folder, 'bake.json'))) };
}

const toppling = (time) => [Math.sin(-0.75 * time), 0, 0, Math.cos(-0.75 * time)];

test('a clip holds if it ends far from where it began, whatever its name', async () => {
  const model = await biped()
    .clip('die', walking)
    .clip('idle', { ...walking, 'root.rotation': toppling })
    .clip('one frame short', walking, 24)
    .write(file());
  const loops = (...args) => bake(model, ...args).clips.map(({ loop }) => loop);
  assert.deepEqual(loops(), [true, false, true]);
  assert.deepEqual(loops('--loop', 'idle', '--once', 'die'), [false, true, true]);
  const [end, later] = [1, 7.3].map((time) => exportPose(model, '--clip', 'idle', '--time', time).points);
  assert.ok(cloudGap(end, later) < 0.01);
});

test('a walk plays on the spot, and a fall keeps its travel', async () => {
  const ahead = { 'root.translation': (time) => [0, 0, 1.5 * time] };
  const model = await biped()
    .clip('walk', { ...walking, ...ahead })
    .clip('fall', { ...ahead, 'root.rotation': toppling })
    .clip('tread', { ...walking, 'root.translation': () => [0, 0, 0] })
    .write(file());
  const source = await loadWithThree(model);
  for (const input of [model, bake(model).folder]) {
    assert.ok(
      cloudGap(exportPose(input, '--clip', 'walk', '--time', 0.7).points, poseWithThree(source, 2, 0.7)) < 0.03,
    );
    assert.ok(
      cloudGap(exportPose(input, '--clip', 'fall', '--time', 0.7).points, poseWithThree(source, 1, 0.7)) < 0.01,
    );
  }
});

test('forward is found from the feet or from root motion, and every mode turns the model to it', async () => {
  const front = await biped().clip('walk', walking).write(file());
  for (const [yaw, forward] of [
    [Math.PI, '-z'],
    [Math.PI / 2, '+x'],
    [-Math.PI / 2, '-x'],
  ]) {
    const model = await biped(yaw).clip('walk', walking).write(file());
    const baked = bake(model);
    assert.equal(baked.forward, forward);
    const view = ['--orbit', '30,10,5', '--target', '0,0.9,0'];
    for (const [input, ...mode] of [[baked.folder], [model, '--mode', 'plain'], [model, '--mode', 'classic']])
      assert.ok(
        difference(shot(input, ...view, ...mode), shot(front, ...view, ...mode)).share < 0.02,
        `${forward} ${mode}`,
      );
    const gliding = {
      'nose.translation': (time) => [0, 0.1 * Math.sin(2 * Math.PI * time), 0],
      'root.translation': (time) => [2 * time * Math.sin(yaw), 0, 2 * time * Math.cos(yaw)],
    };
    assert.equal(bake(await biped(yaw).clip('glide', gliding).write(file())).forward, forward);
  }
  assert.equal(bake(front).forward, undefined);
  assert.equal(bake(front, '--forward', '-x').forward, '-x');
});

test('bones hold a clip that grows from nothing', async () => {
  const document = await gltfIo.read(path.join(root, 'assets/crowd/tiger.glb'));
  const accessor = (type, values) => document.createAccessor().setType(type).setArray(Float32Array.from(values));
  const [walk] = document.getRoot().listAnimations();
  const sampler = document.createAnimationSampler().setInput(accessor('SCALAR', [0, 0.4]));
  walk.addSampler(sampler.setOutput(accessor('VEC3', [0, 0, 0, 1, 1, 1])));
  for (const joint of document.getRoot().listNodes().slice(0, 4))
    walk.addChannel(document.createAnimationChannel().setTargetNode(joint).setTargetPath('scale').setSampler(sampler));
  const model = file();
  await gltfIo.write(model, document);
  const { report, folder } = bake(model);
  assert.deepEqual([report.storage, report.within_tolerance], ['bones', true]);
  const truth = poseWithThree(await loadWithThree(model), 0, 0.13);
  assert.ok(cloudGap(exportPose(folder, '--clip', 0, '--time', 0.13).points, truth) <= 1.05 * report.tolerance);
});

test("a hidden mesh's texture stays out of the bake", async () => {
  const puppet = biped().clip('walk', walking);
  const image = PNG.sync.write(paint(128, 128, speckle));
  puppet
    .box('hat', [1, 0.1, 1], [0, 1.9, 0])
    .setBaseColorTexture(puppet.document.createTexture().setImage(image).setMimeType('image/png'));
  const model = await puppet.write(file());
  const imagesIn = async ({ folder }) =>
    (await gltfIo.read(path.join(folder, 'mesh.glb'))).getRoot().listTextures().length;
  assert.equal(await imagesIn(bake(model)), 1);
  assert.equal(await imagesIn(bake(model, '--hide', 'hat')), 0);
});

const facing = ['--orbit', '0,0,4', '--target', '0,1,0'];

test('a see-through surface shows behind another', async () => {
  const puppet = new Puppet();
  puppet.box('wine', [1, 1, 0.1], [0, 1, 0], [1, 0, 0, 0.5]).setAlphaMode('BLEND');
  const alone = middleOf(shot(await puppet.write(file()), ...facing))[0];
  puppet.box('bottle', [1.2, 1.2, 0.1], [0, 1, 0.3], [0, 0, 1, 0.6]).setAlphaMode('BLEND');
  const model = await puppet.write(file());
  for (const args of [[model], [model, '--mode', 'plain'], [model, '--msaa', 0], [bake(model).folder]]) {
    const share = middleOf(shot(...args, ...facing))[0] / alone;
    assert.ok(Math.abs(share - 0.4) < 0.1, `${args}: ${share}`);
  }
});

test('a coarse run that lacks its last key loops, and faces its way whatever its name', async () => {
  // Its toes dip into the ground for one key, and its steps are uneven.
  const leg = (first) => (time) => {
    const key = (Math.round(time * 24) + first) % 8;
    return [0, [0, -0.15, 0, 0, 0, 0.3, 0.4, 0.3][key], [0.5, 0.4, 0, -0.4, -0.5, -0.1, 0.1, 0.45][key]];
  };
  for (const name of ['Backpacker|Run', 'Run_Upright', 'Run_swordRight']) {
    const model = biped(Math.PI).clip(name, { 'left.translation': leg(0), 'right.translation': leg(4) }, 8);
    const { forward, clips } = bake(await model.write(file()));
    assert.deepEqual([forward, clips[0].loop], ['-z', true], name);
  }
});

test("a VRM takes a clip whose joints have Mixamo's names", async () => {
  const swing = (time) => [Math.sin(time / 2), 0, 0, Math.cos(time / 2)];
  const avatar = await biped().write(file('avatar.glb'));
  const { json, resources } = await gltfIo.writeJSON(await gltfIo.read(avatar));
  const node = json.nodes.findIndex(({ name }) => name === 'left');
  json.extensions = { VRMC_vrm: { specVersion: '1.0', humanoid: { humanBones: { leftUpperLeg: { node } } } } };
  json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(Object.values(resources)[0]).toString('base64')}`;
  const vrm = file('avatar.gltf');
  writeFileSync(vrm, JSON.stringify(json));

  const kicking = biped().clip('kick', { 'left.rotation': swing });
  const right = poseWithThree(await loadWithThree(await kicking.write(file())), 0, 0.5);
  kicking.nodes.left.setName('mixamorig:LeftUpLeg');
  const clip = await kicking.write(file('kick.glb'));
  assert.ok(cloudGap(exportPose(vrm, clip, '--clip', 'kick', '--time', 0.5).points, right) < 0.01);
});

test('what is behind glass shows by as much as the glass lets through, in the model and in its bake', async () => {
  const behind = async (change) => {
    const puppet = new Puppet();
    puppet.box('face', [1, 1, 0.1], [0, 1, 0], [1, 0, 0, 1]);
    change(puppet.box('glass', [1.2, 1.2, 0.1], [0, 1, 0.3], [0, 0, 1, 1]), puppet.document);
    const model = await puppet.write(file());
    const [red, ...others] = [[model], [model, '--mode', 'plain'], [model, '--msaa', 0], [bake(model).folder]].map(
      (args) => middleOf(shot(...args, ...facing))[0],
    );
    for (const other of others) assert.ok(Math.abs(other - red) < 8, `${other} and ${red}`);
    return red;
  };
  const blended = (alpha) => behind((glass) => glass.setAlphaMode('BLEND').setAlpha(alpha));
  const [clear, solid] = [await blended(0), await blended(1)];
  assert.ok(clear > solid + 100);
  for (const alpha of [0.1, 0.4, 0.8])
    assert.ok(Math.abs((clear - (await blended(alpha))) / (clear - solid) - alpha) < 0.06, `${alpha}`);
  const transmitting = (glass, document) =>
    glass
      .setBaseColorFactor([1, 1, 1, 1])
      .setExtension(
        'KHR_materials_transmission',
        document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1),
      );
  assert.ok((await behind(transmitting)) > 0.8 * clear);
});

test('metal without a map looks as it does with a map that changes nothing', async () => {
  const picture = async (metallic, mapped) => {
    const puppet = new Puppet();
    const material = puppet
      .box('ingot', [1, 1, 1], [0, 1, 0], [1, 0.7, 0.3, 1])
      .setMetallicFactor(metallic)
      .setRoughnessFactor(0.3);
    const white = PNG.sync.write(paint(2, 2, () => [255, 255, 255, 255]));
    if (mapped)
      material.setMetallicRoughnessTexture(puppet.document.createTexture().setImage(white).setMimeType('image/png'));
    return shot(await puppet.write(file()), '--orbit', '30,20,4', '--target', '0,1,0', '--size', '320x320');
  };
  const metal = await picture(1, false);
  assert.ok(difference(metal, await picture(1, true)).largest <= 2);
  assert.ok(middleOf(metal)[0] < middleOf(await picture(0, false))[0] - 20);
});

test("baking again removes the earlier bake's files, and nothing else", async () => {
  const model = await biped()
    .clip('walk', walking)
    .clip('fall', { ...walking, 'root.rotation': toppling })
    .write(file());
  const { folder } = bake(model);
  for (const name of ['notes.txt', 'positions-9.png']) writeFileSync(path.join(folder, name), name);
  for (const args of [
    ['--clips', 'walk'],
    ['--bake-format', 'openvat'],
    ['--storage', 'bones'],
  ]) {
    const fresh = scratch();
    for (const out of [folder, fresh]) runDemo('crowd', [model, '--bake', out, ...args]);
    assert.deepEqual(readdirSync(folder).sort(), [...contentsOf(fresh).keys(), 'notes.txt', 'positions-9.png'].sort());
  }
});

test('a Git LFS pointer is named as one, whatever it stands for', () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 12345\n`;
  const kinds = {
    crowd: ['glb', 'fbx', 'zip'],
    grass: ['exr', 'r16', 'tif'],
    tiger: ['bbmodel'],
    patch: ['png', 'aseprite'],
    parallax: ['ldtk'],
  };
  for (const [demo, extensions] of Object.entries(kinds)) {
    for (const name of extensions.map((extension) => file(`art.${extension}`))) {
      writeFileSync(name, pointer);
      assertRefused(demo, [name, '--headless'], /art\.\w+: .*Git LFS/);
    }
  }
});
