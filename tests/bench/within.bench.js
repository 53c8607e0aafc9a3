// 3,000 characters where a game's camera stands, beside three.ez at equal picture error; and our CPU time for 10,000.
import { withoutSamples } from '../support/native.js';
import { cameraQuery, CAMERAS, compare, MODELS, THREE_EZ } from './crowd.bench.js';
import { pageBench, printTable } from './harness.js';

export default async function (site) {
  if (withoutSamples) return console.log(`within: skipped, as ${withoutSamples}.`);
  const scenes = [...Object.keys(CAMERAS).map((camera) => ({ camera })), { camera: 'from within', wander: true }];
  for (const [name, model] of Object.entries(MODELS)) {
    for (const scene of scenes) {
      // The README quotes the view from within, so that gets more rounds.
      const rounds = scene.camera === 'from within' && !scene.wander ? 5 : 1;
      await compare(site, name, 3000, { ...scene, frames: 5, pixelError: 1, rounds, peers: THREE_EZ });
    }
    const rows = {};
    for (const camera of Object.keys(CAMERAS)) {
      const query = `input=/samples/${model.file}&count=10000&no-backdrop&${cameraQuery(model, camera)}`;
      rows[camera] = await pageBench(site, 'crowd', query, { frames: 7 });
    }
    printTable(`10000 of ${name}, wandering`, rows);
  }
}
