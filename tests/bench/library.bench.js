// What a game pays for each target: its stripped size, its shared libraries, and the time to its first frame.
import { cpSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';

import { buildGames, librariesOf, OWN_FILES, play, runnerIn } from '../support/games.js';
import { nativeBench, root, runDemo, samples, scratch, withoutSamples } from '../support/native.js';

const OF_EVERY_GAME = ['EGL', 'GLESv2', 'stdc++', 'gcc_s', 'm', 'c'];
const MODELS = [
  path.join(root, 'assets/crowd/tiger.glb'),
  ...(withoutSamples ? [] : ['gltf/Fox/Fox.glb', 'gltf-characters/kaykit-knight/Knight.glb']),
];

const medianMs = (game, file) => Array.from({ length: 5 }, () => play(game, file).ms).sort((a, b) => a - b)[2];

export default function libraryBench() {
  const folder = scratch();
  const run = runnerIn(folder);
  const game = (target) => path.join(folder, 'built', target);
  const targets = Object.keys(OWN_FILES).flatMap((runtime) => [runtime, runtime.replace('_runtime', '')]);
  run('cmake', '--install', path.join(root, 'build/native'), '--prefix', 'prefix');
  buildGames(folder, 'built', targets, `-DCMAKE_PREFIX_PATH=${folder}/prefix`, '-DCMAKE_BUILD_TYPE=Release');

  console.log('\n| Target | Stripped | Shared libraries |\n|---|--:|---|');
  for (const target of targets) {
    run('strip', game(target));
    const libraries = librariesOf(game(target)).filter((name) => !OF_EVERY_GAME.includes(name));
    console.log(
      `| \`${target}\` | ${Math.round(statSync(game(target)).size / 1000)} kB | ${libraries.sort().join(', ')} |`,
    );
  }

  console.log('\nMilliseconds from `vat::load` to the end of the first frame\n');
  console.log('| | A bake, in `vat_runtime` | A bake whose LODs are made again | The model |\n|---|--:|--:|--:|');
  for (const model of MODELS.map((file) => path.resolve(samples, file))) {
    const [bake, bare] = [scratch(), scratch()];
    runDemo('crowd', [model, '--bake', bake]);
    cpSync(bake, bare, { recursive: true });
    rmSync(path.join(bare, 'mesh_lods.glb'));
    const times = [medianMs(game('vat_runtime'), bake), medianMs(game('vat'), bare), medianMs(game('vat'), model)];
    console.log(`| ${path.basename(model)} | ${times.map(Math.round).join(' | ')} |`);
  }
  console.log(`\n${nativeBench('patch', [], 1).renderer}`);
}
