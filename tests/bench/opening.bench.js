// Opening each kind of file: natively, and on a page from the drop until the demo has settled. The page's draws to the
// canvas are left out, since a software renderer would take most of the time.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

import { nativeBench, runDemo, samples, scratch, withoutSamples } from '../support/native.js';

/** The demo, and the sample or the folder of them. */
const SMALL = [
  ['crowd', 'gltf/Fox/Fox.glb'],
  ['crowd', 'gltf-characters/kaykit-knight/Knight.glb'],
  ['crowd', 'fbx/knight/KnightCharacter.fbx'],
  ['crowd', 'openvat-export'],
  ['grass', 'terrain/mountains'],
  ['tiger', 'bbmodel/knight/knight.bbmodel'],
  ['patch', 'frames/godette'],
  ['patch', 'frames/apngasm-logo/apngasm.png'],
  ['patch', 'frames/gif-disposal/animation.gif'],
  ['patch', 'aseprite/layers_and_tags.aseprite'],
  ['parallax', 'tiled/forest'],
  ['parallax', 'ldtk/samples'],
];

/** The demo, and a generator's command, whose first argument is what it writes. */
const LARGE = [
  ['crowd', 'model.py a.glb char tris=100000 bones=200 clips=6 secs=2'],
  ['crowd', 'fbx.py a.fbx tris=200000 shapes=70'],
  ['grass', 'model.py a.glb rocks tris=200000'],
  ['tiger', 'bb.py a.bbmodel groups=40 anims=10 keys=6 secs=3 interp=bezier snap=24'],
  ['patch', 'ase.py a.aseprite frames=50 w=1920 h=1080 layers=30 cel=1000 linked=1'],
  ['parallax', 'maps.py a objects n=100000 side=1024'],
];

export default async function (site) {
  if (withoutSamples) return console.log(`opening: skipped, as ${withoutSamples}.`);
  async function time(demo, name, input) {
    const page = await site.open(demo, 'paused');
    const start = performance.now();
    await page.drop(input);
    const pageMs = performance.now() - start;
    await page.close();
    const { load_ms: nativeMs } = nativeBench(demo, [input, '--size', '16x16'], 1);
    console.log(`| ${name} | ${demo} | ${Math.round(nativeMs)} | ${Math.round(pageMs)} |`);
  }

  console.log('\nMilliseconds to open\n\n| Input | Demo | Native | On the page |\n|---|---|--:|--:|');
  for (const [demo, name] of SMALL) await time(demo, name, path.join(samples, name));
  const bake = scratch();
  runDemo('crowd', [path.join(samples, SMALL[1][1]), '--bake', bake]);
  await time('crowd', "The knight's bake", bake);
  for (const [demo, recipe] of LARGE) {
    const [cwd, [script, ...args]] = [scratch(), recipe.split(' ')];
    execFileSync('/usr/bin/python3', [path.join(samples, '../generators', script), ...args], { cwd });
    await time(demo, recipe, path.join(cwd, args[0]));
  }
}
