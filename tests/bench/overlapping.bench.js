// Isometric and hexagonal maps, and tall tiles, beside @pixi/tilemap and Phaser in one Chromium.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';

import { artifact, root } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { cells, pick, writeImage } from '../support/tiled.js';
import { inTurns, pageBench, peerBench, printTable } from './harness.js';

const SIDE = 96;
const PEERS = { '@pixi/tilemap': 'pixi-tilemap.html', 'Phaser TilemapLayer': 'phaser-overlapping.html' };

/** `ground` is how far within a floor tile a pixel is, counted from the middle of its bottom edge. */
const MAPS = {
  'Isometric blocks': {
    grid: { orientation: 'isometric', tilewidth: 64, tileheight: 32 },
    picture: [64, 64],
    camera: '3072,1536',
    ground: (x, y) => Math.min(y - Math.abs(x) / 2, 48 - y - Math.abs(x) / 2) + 1,
  },
  Hexagons: {
    grid: { orientation: 'hexagonal', tilewidth: 56, tileheight: 64, hexsidelength: 32 },
    picture: [56, 64],
    camera: '2000,2000',
    ground: (x, y) => 33 - Math.abs(y - 32) - (Math.abs(x) * 16) / 28,
  },
  'Tall tiles on squares': {
    grid: { orientation: 'orthogonal', tilewidth: 32, tileheight: 32 },
    picture: [32, 64],
    camera: '1200,1200',
    ground: (_, y) => (y < 32 ? 9 : 0),
  },
};

/** Four floor tiles, then four trees with soft edges. */
function writeTiles(file, { picture: [width, height], ground }) {
  writeImage(file, 8 * width, height, (u, v) => {
    const [column, x, y] = [Math.floor(u / width), (u % width) + 0.5 - width / 2, height - v - 0.5];
    const grain = pick(24, u >> 1, v >> 1);
    if (column < 4) return [90 + 20 * column + grain, 150 + grain, 70 + grain, ground(x, y) > 0 ? 255 : 0];
    const crown = 10 + column - Math.hypot(x, (y - 40) * 0.7);
    const depth = Math.max(crown, y > 10 && y < 30 ? 3 - Math.abs(x) : 0);
    return [30 + grain, 70 + 10 * column + grain, 40 + grain, Math.min(Math.max(Math.round(depth * 128), 0), 255)];
  });
}

function writeMap(file, { grid, picture: [tilewidth, tileheight] }) {
  const layers = Object.entries({
    ground: (x, y) => 1 + pick(4, x, y),
    trees: (x, y) => (pick(4, y, x, 1) === 0 ? 5 + pick(4, x, y, 2) : 0),
  }).map(([name, gid]) => ({
    ...{ type: 'tilelayer', name, x: 0, y: 0, width: SIDE, height: SIDE, opacity: 1, visible: true },
    data: Array.from(cells(SIDE, SIDE, gid)),
  }));
  const sheet = {
    image: 'bench-tiles.png',
    imagewidth: 8 * tilewidth,
    imageheight: tileheight,
    columns: 8,
    tilecount: 8,
  };
  const tilesets = [{ firstgid: 1, name: 'tiles', margin: 0, spacing: 0, tilewidth, tileheight, ...sheet }];
  const setting = { staggeraxis: 'y', staggerindex: 'odd', backgroundcolor: '#000000', width: SIDE, height: SIDE };
  writeFileSync(file, JSON.stringify({ ...grid, ...setting, tilesets, layers }));
}

export default async function (site) {
  const [map, tiles] = ['bench-map.tmj', 'bench-tiles.png'].map(
    (name) => `/project/${path.relative(root, artifact(name))}`,
  );
  for (const [title, kind] of Object.entries(MAPS)) {
    writeTiles(artifact('bench-tiles.png'), kind);
    writeMap(artifact('bench-map.tmj'), kind);
    const view = `camera=${kind.camera}&zoom=1&scroll=480,0`;
    const ours = (mode) =>
      pageBench(site, 'parallax', `input=${map}&input=${tiles}&${view}&mode=${mode}`, { picture: mode });
    const sides = { tuned: () => ours('tuned') };
    for (const [name, page] of Object.entries(PEERS))
      sides[name] = () => peerBench(site, page, `map=${map}&tiles=${tiles}&${view}`, { picture: page });
    printTable(`${title}, with a tree on a quarter of the cells`, {
      ...(await inTurns(sides, 3)),
      classic: await ours('classic'),
    });
    for (const page of Object.values(PEERS)) {
      const { share } = difference(...['tuned', page].map((name) => readPng(artifact(`bench-${name}.png`))));
      assert.ok(share < 0.01, `${page} drew another picture: ${(share * 100).toFixed(1)}% of pixels differ`);
    }
  }
}
