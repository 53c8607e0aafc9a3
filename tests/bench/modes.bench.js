// Every demo's modes side by side, natively. It needs no browser, so it runs on a headless machine with a GPU.
import path from 'node:path';

import { nativeBench, samples, withoutSamples } from '../support/native.js';

const ALL = ['tuned', 'classic', 'plain'];
const herd = (file, count) => [path.join(samples, file), '--no-backdrop', '--count', count];

const SCENES = [
  ["The crowd's default scene", 'crowd', [], ALL],
  ['250,000 blades', 'grass', [], ['tuned', 'classic']],
  ['2,500,000 blades', 'grass', ['--blades', 2_500_000], ['tuned', 'classic']],
  ['The tiger in the meadow', 'tiger', [], ['tuned', 'classic']],
  ["Patch's default scene", 'patch', [], ALL],
  ["Parallax's default scene", 'parallax', [], ALL],
];
const WITH_SAMPLES = [
  ['3,000 foxes', 'crowd', herd('gltf/Fox/Fox.glb', 3000), ALL],
  ['100,000 foxes', 'crowd', herd('gltf/Fox/Fox.glb', 100_000), ['tuned', 'classic']],
  ['3,000 knights', 'crowd', herd('gltf-characters/kaykit-knight/Knight.glb', 3000), ['tuned', 'plain']],
];

export default function modesBench() {
  console.log(`\nMilliseconds for a frame, natively\n\n| | ${ALL.join(' | ')} |\n|---|--:|--:|--:|`);
  let renderer;
  for (const [title, demo, args, modes] of withoutSamples ? SCENES : [...SCENES, ...WITH_SAMPLES]) {
    const times = modes.map((mode) => {
      const first = nativeBench(demo, [...args, '--mode', mode], 3);
      renderer = first.renderer;
      // About a second of frames.
      const frames = Math.min(Math.ceil(1000 / first.frame_ms), 500);
      return frames <= 3 ? first.frame_ms : nativeBench(demo, [...args, '--mode', mode], frames).frame_ms;
    });
    const cells = ALL.map((mode) => {
      const ms = times[modes.indexOf(mode)];
      return ms === undefined ? '' : ms.toFixed(2) + (mode === 'tuned' ? '' : ` (${(ms / times[0]).toFixed(1)})`);
    });
    console.log(`| ${title} | ${cells.join(' | ')} |`);
  }
  console.log(`\n${renderer}`);
}
