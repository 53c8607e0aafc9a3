// Six-layer maps beside Phaser's TilemapGPULayer in one Chromium, then a small map beside a large one, natively.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';

import { artifact, nativeBench, program, root, scratch } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { cells, packed, pick, writeImage } from '../support/tiled.js';
import { inTurns, pageBench, peerBench, printTable } from './harness.js';

const SIDE = 32;
const FRAMES = 30;
// Every layer moves by whole pixels at this speed, so both engines must end on the same picture.
const SCROLL = '480,0';

/** Each layer has a row of the sheet: four opaque tiles, then four with a soft, bumpy top edge. */
function writeTiles(file) {
  writeImage(file, 8 * SIDE, 6 * SIDE, (x, y) => {
    const [column, layer] = [Math.floor(x / SIDE), Math.floor(y / SIDE)];
    const depth = (y % SIDE) - 14 - 8 * Math.sin((x / SIDE) * 2 * Math.PI * (1 + (column % 2)));
    const grain = pick(24, x >> 1, y >> 1);
    const alpha = column < 4 ? 255 : Math.min(Math.max(Math.round(depth * 64), 0), 255);
    return [150 - 22 * layer + grain, 215 - 18 * layer + grain, 230 - 38 * layer + grain, alpha];
  });
}

/** Each gives a column of the sheet, or nothing. */
const WORLDS = {
  'A sky and five ranges of hills': (layer, x, y) => {
    const surface = layer === 0 ? -1 : Math.round(2 + 3.4 * layer + 2.5 * Math.sin(x / (7 - layer) + layer * 2));
    return y < surface ? undefined : pick(4, x, y) + (y === surface ? 4 : 0);
  },
  'Every cell of every layer see-through, so no layer hides another': (layer, x, y) => 4 + pick(4, x, y, layer),
};

function writeMap(file, side, layerCount, world, encode, speeds = [0.125, 0.25, 0.375, 0.5, 0.75, 1]) {
  const layers = Array.from({ length: layerCount }, (_, layer) => ({
    ...{ type: 'tilelayer', name: `layer ${layer}`, x: 0, y: 0, width: side, height: side, opacity: 1, visible: true },
    ...{ parallaxx: speeds[layer], parallaxy: 1 },
    ...encode(cells(side, side, (x, y) => (world(layer, x, y) ?? -1 - layer * 8) + 1 + layer * 8)),
  }));
  const sheet = { image: 'bench-tiles.png', imagewidth: 8 * SIDE, imageheight: 6 * SIDE, columns: 8, tilecount: 48 };
  const tiles = { tilewidth: SIDE, tileheight: SIDE };
  const tilesets = [{ firstgid: 1, name: 'tiles', margin: 0, spacing: 0, ...tiles, ...sheet }];
  const setting = { parallaxoriginx: 640, parallaxoriginy: 360, backgroundcolor: '#000000' };
  writeFileSync(
    file,
    JSON.stringify({ orientation: 'orthogonal', width: side, height: side, ...tiles, ...setting, tilesets, layers }),
  );
}

const asArray = (gids) => ({ data: Array.from(gids) });
const asZlib = (gids) => ({ encoding: 'base64', compression: 'zlib', data: packed(gids) });

async function besidePhaser(site) {
  const [map, tiles] = ['bench-map.tmj', 'bench-tiles.png'].map(
    (name) => `/project/${path.relative(root, artifact(name))}`,
  );
  writeTiles(artifact('bench-tiles.png'));
  for (const [title, world] of Object.entries(WORLDS)) {
    writeMap(artifact('bench-map.tmj'), 256, 6, world, asArray);
    const ours = (mode) => {
      const query = `input=${map}&input=${tiles}&camera=640,360&zoom=1&scroll=${SCROLL}&mode=${mode}`;
      return pageBench(site, 'parallax', query, { frames: FRAMES, picture: `parallax-${mode}` });
    };
    const phaser = () =>
      peerBench(site, 'phaser-tilemap.html', `map=${map}&tiles=${tiles}&scroll=${SCROLL}`, {
        frames: FRAMES,
        picture: 'parallax-phaser',
      });
    const rows = await inTurns({ tuned: () => ours('tuned'), 'Phaser TilemapGPULayer': phaser }, 5);
    for (const mode of ['classic', 'plain']) rows[mode] = await ours(mode);
    printTable(`Parallax, six layers of 256x256 at 1280x720. ${title}.`, rows);

    const { share } = difference(...['tuned', 'phaser'].map((name) => readPng(artifact(`bench-parallax-${name}.png`))));
    assert.ok(share < 0.01, `the engines drew different pictures: ${(share * 100).toFixed(1)}% of pixels`);
  }
}

function bySize() {
  const folder = scratch();
  writeTiles(path.join(folder, 'bench-tiles.png'));
  console.log('\nParallax, one full layer, native.\n');
  console.log('| Map | Data | Mode | ms to load | ms a frame | GPU bytes |\n|---|---|---|--:|--:|--:|');
  for (const [side, data, encode] of [
    [100, 'zlib', asZlib],
    [4096, 'zlib', asZlib],
    [4096, 'array', asArray],
  ]) {
    const file = path.join(folder, 'map.tmj');
    writeMap(file, side, 1, (layer, x, y) => pick(8, x, y), encode);
    for (const mode of data === 'zlib' ? ['tuned', 'classic', 'plain'] : ['tuned']) {
      const row = nativeBench('parallax', [file, '--mode', mode, '--scroll', SCROLL], FRAMES);
      const figures = [row.load_ms.toFixed(0), row.frame_ms.toFixed(1), row.gpu_bytes.toLocaleString('en')];
      console.log(`| ${side}x${side} | ${data} | ${mode} | ${figures.join(' | ')} |`);
    }
  }
}

/** From end to end of a row of maps, each a file of its own and as wide as the view, at a map every 8 frames. */
function acrossWorlds() {
  console.log('\nParallax, crossing a world of six-layer maps, native.\n');
  console.log('| Maps | ms a frame | Longest | GPU bytes | Peak memory MB |\n|--:|--:|--:|--:|--:|');
  for (const [count, speed] of [
    [10, 9600],
    [1000, 9600],
    [1000, 0],
  ]) {
    const folder = scratch();
    writeTiles(path.join(folder, 'bench-tiles.png'));
    const maps = Array.from({ length: count }, (_, index) => {
      const hills = (layer, x, y) => Object.values(WORLDS)[0](layer, x + 40 * index, y);
      writeMap(path.join(folder, `${index}.tmj`), 40, 6, hills, asZlib, [1, 1, 1, 1, 1, 1]);
      return { fileName: `${index}.tmj`, x: 1280 * index, y: 0, width: 1280, height: 1280 };
    });
    writeFileSync(path.join(folder, 'row.world'), JSON.stringify({ maps }));
    const view = ['--camera', '640,360', '--zoom', 1, '--scroll', `${speed},0`, '--bench', 8 * (count - 2)];
    const timed = spawnSync('time', ['-f', '%M', program('parallax'), `${folder}/row.world`, ...view.map(String)], {
      encoding: 'utf8',
    });
    if (timed.status !== 0) throw timed.error ?? new Error(timed.stderr);
    const row = JSON.parse(timed.stdout);
    const megabytes = Math.round((timed.stderr.trim().split('\n').at(-1) * 1024) / 1e6);
    const figures = [row.frame_ms.toFixed(1), row.frame_max_ms.toFixed(1), row.gpu_bytes.toLocaleString('en')];
    console.log(`| ${count}${speed ? '' : ', standing still'} | ${figures.join(' | ')} | ${megabytes} |`);
  }
}

export default async function (site) {
  await besidePhaser(site);
  bySize();
  acrossWorlds();
}
