// The Godot add-on beside Godot's own skinning and sprites, with the Compatibility renderer.
import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { runGodot, withoutGodot } from '../support/godot.js';
import { artifact, root, runDemo, samples, scratch, withoutSamples } from '../support/native.js';
import { startDisplay } from '../support/window.js';
import { MODELS } from './crowd.bench.js';
import { printTable } from './harness.js';

const SCENES = [
  ['knights from within', [100, 1000], { ZoetropeCrowd: 'our_crowd', AnimationPlayer: 'skinned_crowd' }],
  [
    'sprites at a tenth of their size',
    [100, 5000],
    { ZoetropeSprite: 'our_sprites', AnimatedSprite2D: 'animated_sprites' },
  ],
];

export default async function godotBench() {
  if (withoutSamples || withoutGodot) return console.log(`godot: skipped, as ${withoutSamples || withoutGodot}.`);
  const [project, frames] = [scratch(), scratch()];
  for (const part of ['players/godot', 'tests/bench/godot'])
    cpSync(path.join(root, part), project, { recursive: true });
  cpSync(path.join(root, 'tests/players/godot/project.godot'), path.join(project, 'project.godot'));
  const { file, clip } = MODELS.Knight;
  cpSync(path.join(samples, file), path.join(project, 'source/Knight.glb'));
  cpSync(path.join(samples, 'frames/sylvie-blue'), frames, { recursive: true });
  runDemo('crowd', [path.join(samples, file), '--bake', path.join(project, 'knight')]);
  runDemo('patch', [frames, '--pack', path.join(project, 'sylvie')]);
  runGodot(project, ['--import']);

  const display = await startDisplay();
  function time(scene, count) {
    const picture = artifact(`bench-godot-${scene}-${count}.png`);
    writeFileSync(path.join(project, 'job.json'), JSON.stringify({ scene, count, clip, frames, picture }));
    const options = ['--rendering-method', 'gl_compatibility', '--disable-vsync', '--script', 'timing.gd'];
    return JSON.parse(runGodot(project, options, display.env).match(/^RESULT (.*)$/m)[1]);
  }
  try {
    for (const [title, counts, sides] of SCENES) {
      for (const count of counts) {
        const rows = Object.entries(sides).map(([name, scene]) => [name, time(scene, count)]);
        printTable(`Godot, ${count} ${title}`, Object.fromEntries(rows));
        console.log(`\nMaking them takes ${rows.map(([, row]) => Math.round(row.making_ms)).join(' and ')} ms.`);
      }
    }
  } finally {
    display.close();
  }
}
