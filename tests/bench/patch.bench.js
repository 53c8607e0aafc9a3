// Patch: what each mode takes, how fast it draws, and how packing grows with the number of frames.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

import { paint, speckle, writeFrames } from '../support/frames.js';
import { nativeBench, program, runDemo, samples, scratch, withoutSamples } from '../support/native.js';
import { pageBench, printTable } from './harness.js';

const WAYS = { plain: 'mode=plain', classic: 'mode=classic', tuned: 'mode=tuned', borderless: 'borderless' };
const flags = (query) => query.split('&').flatMap((pair) => `--${pair}`.split('='));

function printSizes() {
  const sets = withoutSamples ? [] : ['godette', 'sylvie-blue', 'eileen'];
  console.log('\nPatch: packed_bytes over source_bytes\n\n| | classic | tuned | borderless |\n|---|--:|--:|--:|');
  for (const [name, input] of [['built-in', []], ...sets.map((set) => [set, [path.join(samples, 'frames', set)]])]) {
    const shares = [WAYS.classic, WAYS.tuned, WAYS.borderless].map((way) => {
      const figures = JSON.parse(runDemo('patch', [...input, ...flags(way), '--pack', scratch()]));
      return `${((100 * figures.packed_bytes) / figures.source_bytes).toFixed(1)}%`;
    });
    console.log(`| ${name} | ${shares.join(' | ')} |`);
  }
}

/** Over a backdrop that is only a clear, so that the sprite's shader is what is timed. */
async function printDrawTimes(site) {
  for (const [title, zoom] of [
    ['filling 1280x720', 2.6],
    ['between two mip levels', 0.75],
  ]) {
    const [native, page] = [{}, {}];
    for (const [name, way] of Object.entries(WAYS)) {
      const query = `${way}&zoom=${zoom}&backdrop=black`;
      native[name] = nativeBench('patch', flags(query), 200);
      page[name] = await pageBench(site, 'patch', query, { frames: 60 });
    }
    printTable(`Patch ${title}, native`, native);
    printTable(`Patch ${title}, in Chromium`, page);
  }
}

/** A grainy 1684x1000 scene in which a 200x200 part is new in every frame. */
function* largeFrames(count) {
  const grainy = (x, y, salt) => [(x >> 3) + (speckle(x, y, salt)[0] & 7), y >> 2, (x + y + salt) & 255, 255];
  const still = paint(1684, 1000, (x, y) => grainy(x, y, 0));
  for (let frame = 0; frame < count; frame++) {
    const part = paint(200, 200, (x, y) => grainy(x, y, 977 * frame + 1));
    const data = Buffer.from(still.data);
    for (let y = 0; y < 200; y++) {
      part.data.copy(data, ((400 + y) * 1684 + 100 + 2 * frame) * 4, y * 800, (y + 1) * 800);
    }
    yield { ...still, data };
  }
}

function printPackTimes() {
  console.log('\nPatch: --pack on PNG frames of 1684x1000\n');
  console.log('| frames | seconds | source MB | packed MB | peak memory MB |\n|--:|--:|--:|--:|--:|');
  for (const count of [60, 600]) {
    const input = writeFrames(scratch(), largeFrames(count), { filterType: 1, deflateLevel: 1 });
    const command = [program('patch'), input, '--pack', scratch()];
    const timed = spawnSync('time', ['-f', '%e %M', ...command], { encoding: 'utf8' });
    if (timed.status !== 0) throw timed.error ?? new Error(timed.stderr);
    const [seconds, peakKiB] = timed.stderr.trim().split('\n').at(-1).split(' ');
    const figures = JSON.parse(timed.stdout);
    const sizes = [figures.source_bytes, figures.packed_bytes, peakKiB * 1024];
    const megabytes = sizes.map((bytes) => Math.round(bytes / 1e6));
    console.log(`| ${count} | ${seconds} | ${megabytes.join(' | ')} |`);
  }
}

export default async function patchBench(site) {
  printSizes();
  await printDrawTimes(site);
  printPackTimes();
}
