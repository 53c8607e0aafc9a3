// What a game's calls of the library cost, on small and large inputs.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

import { root, samples, scratch, withoutSamples } from '../support/native.js';

const time = (what, env = {}) =>
  execFileSync(path.join(root, 'build/native/tests/bench-calls'), ['--minimal', `--test-case=${what}`], {
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });

export default function callsBench() {
  if (withoutSamples) return console.log(`calls: skipped, as ${withoutSamples}.`);
  for (const what of ['crowds', 'creatures', 'outfits', 'trails', 'sorting']) time(what);

  const large = scratch();
  const recipe = ['objects', 'n=100000', 'side=1024', 'collide=1'];
  execFileSync('/usr/bin/python3', [path.join(samples, '../generators/maps.py'), large, ...recipe]);
  const maps = [
    'tiled/orthogonal-outside.tmx',
    'tiled/isometric_grass_and_water.tmx',
    'tiled/sticker-knight/map/sandbox.tmx',
  ];
  for (const map of [...maps, path.join(large, 'm.tmx')]) {
    console.log(`\n${maps.includes(map) ? map : `maps.py ${recipe.join(' ')}`}`);
    time('map', { ZOETROPE_MAP: path.resolve(samples, map) });
  }
}
