// zoetrope-three beside @three.ez/instanced-mesh, on one three.js stage and at one picture error.
import path from 'node:path';

import { artifact, runDemo, samples, withoutSamples } from '../support/native.js';
import { cameraQuery, MODELS, THREE_EZ } from './crowd.bench.js';
import { pageBench, peerBench, printTable } from './harness.js';

export default async function (site) {
  if (withoutSamples) return console.log(`players: skipped, as ${withoutSamples}.`);
  const { file, clip } = MODELS.Knight;
  runDemo('crowd', [path.join(samples, file), '--storage', 'bones', '--bake', artifact('bench-knight')]);
  const common = `input=/samples/${file}&clip=${clip}&count=3000`;
  for (const [view, camera] of [
    ...['from within', 'from head height'].map((name) => [name, cameraQuery(MODELS.Knight, name)]),
    ['all in view', ''],
  ]) {
    const { demo } = await pageBench(site, 'crowd', `${common}&no-backdrop&${camera}`, { frames: 1 });
    const bench = (name, address) => {
      const [page, options] = address.split('?');
      const query = `${options}&${common}&scene=${encodeURIComponent(JSON.stringify(demo))}`;
      return peerBench(site, page, query, { frames: 5, picture: `players-${view}-${name}`.replace(/\W+/g, '-') });
    };
    const ours = await bench('ours', 'crowd-player.html?bake=/project/build/native/artifacts/bench-knight/');
    const rows = { 'zoetrope-three': ours };
    for (const [name, address] of Object.entries(THREE_EZ))
      rows[name] = await bench(name, `${address}&error=${ours.error}`);
    printTable(`3000 of Knight, ${view}, 5 frames`, rows);
  }
}
