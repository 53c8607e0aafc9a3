// Opening the large inputs that the generators beside the samples write, at two sizes ten times apart.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';

import { program, samples, scratch } from '../support/native.js';
import { costOf } from './harness.js';

// The generator and its output, the argument that grows with its first value, the other arguments, and who opens it.
const INPUTS = [
  ['model.py a.glb rigid', 'pieces', 250, 'secs=5 split=1', 'crowd'],
  ['model.py a.glb char', 'clips', 6, 'tris=100000 bones=200 secs=2', 'crowd --bake out'],
  ['fbx.py a.fbx', 'shapes', 70, 'tris=200000', 'crowd'],
  ['model.py a.glb rocks', 'tris', 20_000, '', 'grass'],
  ['maps.py w world', 'n', 4000, 'sized=0 sheet=2048', 'parallax --map w.world'],
  ['ase.py a.aseprite', 'frames', 50, 'w=1920 h=1080 layers=30 cel=1000 linked=1', 'patch --pack out'],
  ['bb.py a.bbmodel', 'anims', 4, 'groups=40 keys=6 secs=3 interp=bezier snap=24', 'tiger'],
];

const words = (text) => text.split(' ').filter(Boolean);

function cost(recipe, opener) {
  const cwd = scratch();
  const [script, ...args] = words(recipe);
  execFileSync('/usr/bin/python3', [path.join(samples, '../generators', script), ...args], { cwd });
  const [demo, ...options] = words(opener);
  const command = [program(demo), args[0], ...options, '--size', '64x64', '--screenshot', 'first.png'];
  const found = costOf(command, cwd);
  rmSync(cwd, { recursive: true });
  return found;
}

export default function largeBench() {
  if (!existsSync(samples)) return console.log('Large inputs are skipped: the generators are not beside the project.');
  console.log(
    '\nLarge inputs, to the first frame: CPU time and peak memory\n\n| Input | Opened by | Once | Ten times |\n|---|---|--:|--:|',
  );
  for (const [recipe, key, first, rest, opener] of INPUTS) {
    const costs = [first, 10 * first].map((value) => cost(`${recipe} ${key}=${value} ${rest}`, opener));
    console.log(`| ${recipe} ${key}=${first} | ${opener} | ${costs.join(' | ')} |`);
  }
}
