// The crowd beside three.js and Babylon.js in one Chromium run, and natively beside its own plain mode.
import path from 'node:path';

import { writeLargeModel } from '../support/large-model.js';
import { nativeBench, runDemo, samples, scratch, withoutSamples } from '../support/native.js';
import { pageBench, peerBench, printTable } from './harness.js';

const MODELS = {
  Fox: { file: 'gltf/Fox/Fox.glb', clip: 'Walk', within: 'orbit=20,12,700&target=0,40,0' },
  RobotExpressive: {
    file: 'gltf/RobotExpressive/RobotExpressive.glb',
    clip: 'Walking',
    within: 'orbit=20,12,22&target=0,2,0',
  },
};
const FULL_DETAIL = 'no-levels&no-impostors&no-culling';
const PEERS = {
  'three.js SkinnedMesh': 'crowd-three.html',
  'Babylon.js baked animation': 'crowd-babylon.html',
  '@three.ez/instanced-mesh': 'crowd-ez.html',
};

/** The peers are given our page's grid and camera. */
async function compare(site, name, count, { frames, extra = '', within = false, peers = Object.keys(PEERS) }) {
  const { file, clip } = MODELS[name];
  const label = `${name}-${count}${within ? '-within' : ''}`;
  const common = `input=/samples/${file}&clip=${clip}&count=${count}`;
  const query = [common, `clips=${clip}`, 'no-backdrop', extra, within && MODELS[name].within]
    .filter(Boolean)
    .join('&');
  const rows = { Zoetrope: await pageBench(site, 'crowd', query, { frames: 30, picture: label }) };
  const scene = encodeURIComponent(JSON.stringify(rows.Zoetrope.demo));
  for (const peer of peers) {
    const picture = `${label}-${path.parse(PEERS[peer]).name}`;
    rows[peer] = await peerBench(site, PEERS[peer], `${common}&scene=${scene}`, { frames, picture });
  }
  printTable(
    `${count} of ${name}, ${extra ? 'full detail, ' : ''}${within ? 'seen from within' : 'all in view'}`,
    rows,
  );
}

export default async function (site) {
  if (withoutSamples) return console.log(`crowd: skipped, as ${withoutSamples}.`);
  const fox = [path.join(samples, MODELS.Fox.file), '--no-backdrop'];
  const native = (count, mode, frames) => nativeBench('crowd', [...fox, '--count', count, '--mode', mode], frames);
  const rows = {
    '3,000 tuned': native(3000, 'tuned', 60),
    '3,000 classic': native(3000, 'classic', 7),
    '3,000 plain': native(3000, 'plain', 7),
    '100,000 tuned': native(100_000, 'tuned', 30),
    '1,000,000 tuned': native(1_000_000, 'tuned', 5),
  };
  printTable('Foxes that walk, turn and change clips, natively', rows);
  console.log(`\nFox loads and bakes in ${rows['3,000 tuned'].load_ms} ms.`);

  const large = await writeLargeModel(scratch());
  const start = performance.now();
  const { texture_bytes: bytes } = JSON.parse(runDemo('crowd', [large, '--bake', scratch()]));
  const seconds = (performance.now() - start) / 1000;
  const { load_ms: loading } = nativeBench('crowd', [large, '--count', 1], 1);
  console.log(
    `50,000 vertices for 30 s bake to ${bytes} bytes in ${loading} ms; --bake takes ${seconds.toFixed(1)} s.`,
  );

  await compare(site, 'Fox', 300, { frames: 30, extra: FULL_DETAIL, peers: Object.keys(PEERS).slice(0, 2) });
  for (const within of [false, true]) await compare(site, 'Fox', 3000, { frames: 5, within });
  for (const within of [false, true]) await compare(site, 'RobotExpressive', 3000, { frames: 1, within });
}
