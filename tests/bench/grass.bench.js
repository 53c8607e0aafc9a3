// 250,000 blades in both modes, natively and in Chromium, and beside three.js; then what each optimisation
// buys, and what ten times the blades cost.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { artifact, nativeBench, root, runDemo } from '../support/native.js';
import { readPng } from '../support/pictures.js';
import { inTurns, pageBench, peerBench, printTable } from './harness.js';

/** Frames to time, by mode. */
const FRAMES = { tuned: 30, classic: 8 };

/** From more triangles than ours to fewer. */
const PEER_SETTINGS = [2.5, 5].flatMap((chunk) =>
  ['10&far_share=0.3', '10&far_share=0.15', '6&far_share=0.15'].map((far) => `chunk_m=${chunk}&far_from_m=${far}`),
);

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
  const rows = await inBothModes((mode, frames) =>
    pageBench(site, 'grass', `blades=250000&mode=${mode}`, { frames, picture: `grass-hills-${mode}` }),
  );
  printTable('Grass, the default scene at 1280x720, in Chromium.', rows);
}

/** The share of the ground's pixels that blades cover in a mask: in the far, middle and near third of its rows. */
function coverOf(picture) {
  const { width, height, data } = readPng(artifact(`bench-${picture}.png`));
  const horizon = Math.round(0.38 * height);
  const rows = Math.floor((height - horizon) / 3);
  return [0, 1, 2].map((third) => {
    const first = (horizon + third * rows) * width;
    let covered = 0;
    for (let pixel = first; pixel < first + rows * width; pixel++) covered += data[4 * pixel] > 128;
    return covered / (rows * width);
  });
}

/** The peer runs with several chunk sizes and far LODs. Each that has nine tenths of our cover takes turns with us. */
async function besideThree(site) {
  const { settings, file } = settingsWith({ relief_m: 0, scroll_m_s: [0, 0] });
  const ours = (query, options) =>
    pageBench(site, 'grass', `input=/project/${path.relative(root, file)}${query}`, options);
  const field = ['blades', 'field_m', 'height_m', 'width_m'].map((key) => `${key}=${settings[key]}`).join('&');
  const peer = (query, options) =>
    peerBench(site, 'three-grass.html', `${field}&reach_m=${0.9 * settings.field_m}&${query}`, options);
  const percent = (cover) => cover.map((share) => `${(100 * share).toFixed(0)}%`).join(', ');

  await ours('&overlay=mask', { frames: 1, picture: 'grass-mask' });
  const ourCover = coverOf('grass-mask');
  console.log(`\nCover, from far to near: ours ${percent(ourCover)}`);
  execFileSync(process.execPath, [path.join(root, 'scripts/pack-player.js'), 'three', '--no-types']);
  const player = (query, options) =>
    peerBench(site, 'grass-player.html', `settings=/project/${path.relative(root, file)}${query}`, options);
  await player('&mask', { frames: 1, picture: 'grass-player-mask' });
  console.log(`zoetrope-three: ${percent(coverOf('grass-player-mask'))}`);
  const frames = 10;
  const peers = {};
  for (const query of PEER_SETTINGS) {
    await peer(`${query}&mask`, { frames: 1, picture: 'grass-three-mask' });
    const cover = coverOf('grass-three-mask');
    console.log(`three.js with ${query}: ${percent(cover)}`);
    if (cover.every((share, third) => share > 0.9 * ourCover[third])) {
      peers[`three.js with ${query}`] = () => peer(query, { frames, picture: 'grass-three' });
    }
  }
  if (Object.keys(peers).length === 0) throw new Error('three.js covers less of the ground than we do');
  const rows = await inTurns({ tuned: () => ours('', { frames, picture: 'grass-level' }), ...peers }, 3);
  printTable('Grass, 250,000 blades on level ground at 1280x720, in Chromium.', rows);
  const inThree = await inTurns(
    { 'zoetrope-three': () => player('', { frames, picture: 'grass-player' }), ...peers },
    3,
  );
  printTable('The same in three.js, on one stage.', inThree);
}

const middleOfFive = (measure) => Array.from({ length: 5 }, measure).sort((a, b) => a - b)[2];

/** Each is timed five times, straight after `tuned`, and the middle ratio is shown. */
function byOptimisation() {
  console.log('\nGrass, with one optimisation off, native: time over that with all.\n');
  for (const name of ['cull', 'thin', 'simplify', 'batch', 'sort']) {
    const { file } = settingsWith({ optimisations: { [name]: false } });
    const ratio = middleOfFive(() => {
      const [all, without] = [[], [file]].map((args) => nativeBench('grass', args, 10).frame_ms);
      return without / all;
    });
    console.log(`without ${name}: ${ratio.toFixed(2)}`);
  }
}

function byCount() {
  console.log('\nGrass, by blade count, native. The whole run draws one frame of 16x16 pixels and ends.\n');
  console.log('| Blades | Mode | ms for a whole run | Triangles | GPU bytes | ms a frame |\n|--:|---|--:|--:|--:|--:|');
  for (const mode of Object.keys(FRAMES)) {
    for (const blades of [250_000, 2_500_000]) {
      const args = ['--mode', mode, '--blades', blades];
      const row = nativeBench('grass', args, 1);
      const wholeRun = middleOfFive(() => {
        const start = performance.now();
        runDemo('grass', [...args, '--size', '16x16', '--screenshot', artifact('bench-grass-start.png'), '--no-ui']);
        return performance.now() - start;
      });
      const figures = [
        wholeRun.toFixed(0),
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
  await besideThree(site);
  byOptimisation();
  byCount();
}
