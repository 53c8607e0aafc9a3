// 250,000 blades in both modes, natively and in Chromium, and beside three.js; then what each optimisation
// buys, and what ten times the blades cost.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { artifact, nativeBench, root, runDemo } from '../support/native.js';
import { pageBench, peerBench, printTable } from './harness.js';

/** Frames to time, by mode. */
const FRAMES = { tuned: 30, classic: 8 };

/** Writes the default settings with `changes`, and returns them and their file. */
function settingsWith(changes) {
  const file = artifact('bench-grass.json');
  runDemo('grass', ['--save-settings', file]);
  const settings = { ...JSON.parse(readFileSync(file, 'utf8')), ...changes };
  writeFileSync(file, JSON.stringify(settings));
  return { settings, file };
}

async function inBothModes(measure) {
  const rows = {};
  for (const [mode, frames] of Object.entries(FRAMES)) rows[mode] = await measure(mode, frames);
  return rows;
}

async function inChromium(site) {
  const onPage = (query, name) => (mode, frames) =>
    pageBench(site, 'grass', `${query}&mode=${mode}`, { frames, picture: `grass-${name}-${mode}` });
  printTable('Grass, the default scene at 1280x720, in Chromium.', await inBothModes(onPage('blades=250000', 'hills')));

  const { settings, file } = settingsWith({ relief_m: 0, scroll_m_s: [0, 0] });
  const rows = await inBothModes(onPage(`input=/project/${path.relative(root, file)}`, 'level'));
  const query = ['blades', 'field_m', 'height_m', 'width_m'].map((key) => `${key}=${settings[key]}`).join('&');
  rows['three.js InstancedMesh'] = await peerBench(site, 'three-grass.html', query, {
    frames: FRAMES.classic,
    picture: 'grass-three',
  });
  printTable('Grass, 250,000 blades on level ground at 1280x720, in Chromium.', rows);
}

function byOptimisation() {
  const rows = { tuned: nativeBench('grass', [], FRAMES.tuned) };
  for (const name of ['cull', 'thin', 'simplify', 'batch', 'sort']) {
    rows[`without ${name}`] = nativeBench('grass', [settingsWith({ optimisations: { [name]: false } }).file], 15);
  }
  printTable('Grass, with one optimisation off, native.', rows);
}

function byCount() {
  console.log('\nGrass, by blade count, native. The whole run draws one frame of 16x16 pixels and ends.\n');
  console.log('| Blades | Mode | ms for a whole run | Triangles | GPU bytes | ms a frame |\n|--:|---|--:|--:|--:|--:|');
  for (const mode of Object.keys(FRAMES)) {
    for (const blades of [250_000, 2_500_000]) {
      const args = ['--mode', mode, '--blades', blades];
      const row = nativeBench('grass', args, 1);
      const start = performance.now();
      runDemo('grass', [...args, '--size', '16x16', '--screenshot', artifact('bench-grass-start.png'), '--no-ui']);
      const figures = [
        (performance.now() - start).toFixed(0),
        ...[row.triangles, row.gpu_bytes].map((count) => count.toLocaleString('en')),
        row.frame_ms.toFixed(0),
      ];
      console.log(`| ${blades.toLocaleString('en')} | ${mode} | ${figures.join(' | ')} |`);
    }
  }
}

/** The modes take turns nine times, since a shared machine's speed drifts. This is the pair with the middle ratio. */
function nativePair() {
  const pairs = Array.from({ length: 9 }, () => ({
    tuned: nativeBench('grass', [], 30),
    classic: nativeBench('grass', ['--mode', 'classic'], 7),
  }));
  const ratio = ({ tuned, classic }) => classic.frame_ms / tuned.frame_ms;
  pairs.sort((a, b) => ratio(a) - ratio(b));
  console.log(`\nclassic over tuned, natively: ${pairs.map((pair) => ratio(pair).toFixed(1)).join(', ')}`);
  return pairs[4];
}

export default async function (site) {
  printTable('Grass, the default scene at 1280x720, native.', nativePair());
  await inChromium(site);
  byOptimisation();
  byCount();
}
