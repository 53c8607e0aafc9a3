// Reading FBX, beside three.js's FBXLoader. With ZOETROPE_OTHER_READER, also beside another build of
// model_reading.cpp, such as one of an earlier release.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';

import { artifact, root, samples } from '../support/native.js';

const SAMPLES = [
  'fbx/knight/Sword.fbx',
  'fbx/knight/KnightCharacter.fbx',
  'fbx/velociraptor/Velociraptor.fbx',
  'fbx/arnaud/arnaud.fbx',
  'fbx-features/maya_game_sausage_7500_ascii_wiggle.fbx',
  'fbx-features/maya_dq_weights_7500_ascii.fbx',
];
const GENERATED = ['tris=1000000', 'tris=20000 shapes=50', 'bones=100 clips=60 secs=3', 'bones=70 clips=1 secs=300'];

const nativeMs = (program, file) => Number(execFileSync(program, [file], { encoding: 'utf8' }));

function threeMs(file) {
  const times = [];
  for (let total = 0; times.length < 21 && total < 3000; total += times.at(-1)) {
    const start = performance.now();
    new FBXLoader().parse(new Uint8Array(readFileSync(file)).buffer, '');
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor(times.length / 2)];
}

function generated(recipe) {
  const file = artifact(`${recipe}.fbx`);
  execFileSync('/usr/bin/python3', [path.join(samples, '../generators/fbx.py'), file, ...recipe.split(' ')]);
  return file;
}

export default async function fbxBench() {
  if (!existsSync(samples)) return console.log('Reading FBX is skipped: the sample files are not beside the project.');
  globalThis.window ??= {};
  console.warn = () => {};
  const readers = {
    Zoetrope: (file) => nativeMs(path.join(root, 'build/native/tests/bench-model-reading'), file),
    FBXLoader: threeMs,
  };
  if (process.env.ZOETROPE_OTHER_READER) readers.other = (file) => nativeMs(process.env.ZOETROPE_OTHER_READER, file);
  console.log(`\nReading FBX, in ms\n\n| | MB | ${Object.keys(readers).join(' | ')} |`);
  for (const file of [...SAMPLES.map((name) => path.join(samples, name)), ...GENERATED.map(generated)]) {
    const times = Object.values(readers).map((read) => read(file));
    const cells = times.map((ms, i) => ms.toFixed(1) + (i > 0 ? ` (${(ms / times[0]).toFixed(1)})` : ''));
    console.log(`| ${path.basename(file)} | ${(readFileSync(file).length / 1e6).toFixed(2)} | ${cells.join(' | ')} |`);
  }
}
