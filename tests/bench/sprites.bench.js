// 5,000 sprites beside PixiJS and Phaser, in one Chromium.
import { readdirSync } from 'node:fs';
import path from 'node:path';

import { artifact, root, runDemo, samples, withoutSamples } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { writeImage } from '../support/tiled.js';
import { inTurns, pageBench, peerBench, printTable } from './harness.js';

export default async function (site) {
  if (withoutSamples) return console.log(`sprites: skipped, as ${withoutSamples}.`);
  const count = 5000;
  const folder = path.join(samples, 'frames/sylvie-blue');
  const names = readdirSync(folder).filter((name) => name.endsWith('.png'));
  const frames = names.sort().map((name) => readPng(path.join(folder, name)));
  const { width, height } = frames[0];
  writeImage(artifact('bench-sheet.png'), width * frames.length, height, (x, y) =>
    frames[Math.floor(x / width)].data.subarray(4 * (y * width + (x % width))).subarray(0, 4),
  );
  const sheet = `/project/${path.relative(root, artifact('bench-sheet.png'))}`;
  runDemo('patch', [folder, '--pack', artifact('bench-pack')]);
  const pack = `/project/${path.relative(root, artifact('bench-pack'))}/pack.json`;
  for (const [title, zoom] of [
    ['all in view', ''],
    ['at half size, most of them out of view', '&zoom=0.5'],
  ]) {
    let ours;
    const query = `input=${sheet}&grid=${frames.length}x1&count=${count}&backdrop=black${zoom}`;
    const peer = (page, way) => () => {
      const [left, top] = ours.demo.corner;
      const placing = new URLSearchParams({ sheet, count, frames: frames.length, zoom: ours.demo.zoom, left, top });
      return peerBench(site, page, `${placing}&${way}`, { picture: `patch-${way.split('=')[0]}` });
    };
    const rows = await inTurns(
      {
        tuned: async () => (ours = await pageBench(site, 'patch', query, { picture: 'patch-tuned' })),
        'PixiJS Sprite': peer('pixi-sprites.html', 'sprites'),
        'PixiJS ParticleContainer': peer('pixi-sprites.html', 'particles'),
        'Phaser SpriteGPULayer': peer('phaser-sprites.html', 'phaser'),
      },
      5,
    );
    rows['zoetrope-pixi'] = await peer('pixi-sprites.html', `pack=${pack}`)();
    printTable(`Patch, ${count} copies of sylvie-blue, ${title}`, rows);
    const { mean } = difference(...['tuned', 'sprites'].map((name) => readPng(artifact(`bench-patch-${name}.png`))));
    const bytes = [ours.demo.bytes_with_mips, rows['PixiJS Sprite'].texture_bytes].map(Math.round);
    console.log(
      `\nTexture bytes with mip levels: ${bytes.join(' and ')}. Pictures differ by ${mean.toFixed(1)} levels.`,
    );
  }
}
