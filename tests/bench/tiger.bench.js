// Classic beside tuned: in the meadow, and with a long chain of parts in a small picture, where vertices count.
import { writeFileSync } from 'node:fs';

import { artifact, nativeBench } from '../support/native.js';
import { pageBench, printTable } from './harness.js';

function snake(links) {
  const parts = Array.from({ length: links }, (_, i) => ({
    name: `link ${i}`,
    parent: i ? `link ${i - 1}` : undefined,
    pivot: i ? [0, 0, -0.02] : [0, 0.5, links / 100],
    size: [0.1, 0.1, 0.04],
    bevel: 0.015,
  }));
  const waves = [{ parts: parts.map(({ name }) => name), axis: 'y', degrees: 3, lag: 0.01 }];
  const clips = [{ name: 'slither', duration: 2, waves, keys: [{ time: 0 }] }];
  const file = artifact('bench-snake.json');
  writeFileSync(file, JSON.stringify({ format: 'zoetrope-rig', version: 1, parts, clips }));
  return file;
}

export default async function tigerBench(site) {
  const small = ['--no-grass', '--size', '320x180'];
  const cases = {
    'in the meadow at 1280x720, native': (mode) => nativeBench('tiger', ['--mode', mode]),
    'in the meadow at 1280x720, in Chromium': (mode) =>
      pageBench(site, 'tiger', `mode=${mode}`, { picture: `tiger-${mode}` }),
    'without grass at 320x180, native': (mode) => nativeBench('tiger', [...small, '--mode', mode], 200),
    'replaced by a chain of 200 parts, without grass at 320x180, native': (mode) =>
      nativeBench('tiger', [snake(200), ...small, '--mode', mode], 60),
  };
  for (const [title, measure] of Object.entries(cases)) {
    printTable(`The tiger ${title}`, { tuned: await measure('tuned'), classic: await measure('classic') });
  }
}
