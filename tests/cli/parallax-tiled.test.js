// Maps made here to use each feature of the format, beside tmxrasterizer.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { scratch } from '../support/native.js';
import {
  assertMatches,
  cells,
  exported,
  packed,
  pick,
  rasterized,
  withOldTiled,
  writeImage,
} from '../support/tiled.js';

const folder = scratch();
mkdirSync(path.join(folder, 'sets/art'), { recursive: true });

// No two pixels of a tile are alike, so any wrong flip or offset shows.
const noise = (x, y) => [pick(256, x, y), pick(256, y, x, 1), pick(256, x, y, 2), 255];
writeImage(path.join(folder, 'sets/art/noise.png'), 72, 56, (x, y) =>
  pick(5, x, y, 3) ? noise(x, y) : [255, 0, 255, 255],
);
writeImage(path.join(folder, 'sets/art/ramp.png'), 48, 48, (x, y) => [x * 2, y * 2, 200, 255]);

const sheet = (width, height, attributes = '', inside = '') =>
  `tilewidth="${width}" tileheight="${height}" name="set" ${attributes}>${inside}
   <image source="sets/art/noise.png" trans="ff00ff"/></tileset>`;
const tileset = (...description) => `<tileset firstgid="1" ${sheet(...description)}`;
writeFileSync(
  path.join(folder, 'sets/set.tsx'),
  `<tileset ${sheet(16, 16, 'margin="2" spacing="1"')}`.replace('sets/', ''),
);

const flipped = (x, y) => (pick(8, x, y, 5) << 29) + 1 + pick(4, x, y);
const upright = (x, y) => (pick(4, x, y, 5) << 30) + pick(5, x, y);
const data = (gids) => `<data encoding="base64" compression="zlib">${packed(gids)}</data>`;
const layer = (gidAt, attributes = '') =>
  `<layer width="9" height="7" ${attributes}>${data(cells(9, 7, gidAt))}</layer>`;
const chunk = (x, y) => `<chunk x="${x}" y="${y}" width="16" height="16">${cells(16, 16, upright)}</chunk>`;
const chunks = `<layer width="9" height="7"><data encoding="csv">
  ${chunk(-32, -16)}${chunk(0, -16)}${chunk(-16, 0)}</data></layer>`;
const objects = (inside, attributes = '') => `<objectgroup ${attributes}>${inside}</objectgroup>`;
const ramp = (attributes = '') =>
  `<tileset firstgid="1" name="ramp" ${attributes}><tileoffset x="3" y="-2"/>
   <tile id="0"><image source="sets/art/ramp.png"/></tile></tileset>`;

const ORTHOGONAL = 'orientation="orthogonal"';
const MAPS = {
  'all eight flips, margin 2 with spacing 1, a colour key, a tileset in a subfolder': [
    ORTHOGONAL,
    `<tileset firstgid="1" source="sets/set.tsx"/>${layer(flipped)}`,
  ],
  'two tilesets, one oversized and offset, flipped': [
    ORTHOGONAL,
    `${tileset(16, 16)}<tileset firstgid="100" ${sheet(20, 28, '', '<tileoffset x="-3" y="5"/>')}
     ${layer((x, y) => flipped(x, y) + 99 * pick(2, x, y, 7))}`,
  ],
  'groups, offsets, opacity, tint and visibility': [
    ORTHOGONAL,
    `${tileset(16, 16)}${layer(upright)}${layer(flipped, 'visible="0"')}
     <group offsetx="-5" offsety="3" opacity="0.8" tintcolor="#ffc080">
     ${layer(flipped, 'offsetx="0.25" offsety="7" opacity="0.5" tintcolor="#80ffff" parallaxx="0.5"')}</group>`,
  ],
  'image layers': [
    ORTHOGONAL,
    `${tileset(16, 16)}${layer(() => 0, 'offsetx="-9"')}${layer(() => 0, 'offsetx="30" offsety="20"')}
     <imagelayer offsetx="-9" repeatx="1" repeaty="1"><image source="sets/art/ramp.png"/></imagelayer>
     <imagelayer offsetx="5" offsety="20" repeatx="1"><image source="sets/art/noise.png" trans="ff00ff"/></imagelayer>
     <imagelayer offsetx="30" opacity="0.5"><image source="sets/art/noise.png"/></imagelayer>`,
  ],
  'image layers beyond the tiles': [
    ORTHOGONAL,
    `<imagelayer offsetx="-9" repeatx="1" repeaty="1"><image source="sets/art/ramp.png"/></imagelayer>
     <imagelayer offsetx="5" offsety="20" repeatx="1"><image source="sets/art/noise.png" trans="ff00ff"/></imagelayer>
     <imagelayer offsetx="130" offsety="-7" opacity="0.5"><image source="sets/art/noise.png"/></imagelayer>
     <objectgroup offsetx="-40"/>`,
  ],
  'tile objects, flipped and in top-down order': [
    ORTHOGONAL,
    tileset(20, 28) +
      objects(
        [0, 1, 2, 3, 4, 5, 6, 7]
          .map((i) => `<object gid="${i * 2 ** 29 + 2}" x="${i * 15}" y="${90 - i * 7}"/>`)
          .join(''),
      ),
  ],
  'isometric tile objects': [
    'orientation="isometric"',
    ramp() +
      objects('<object gid="1" x="90" y="70" width="48" height="48"/><object gid="1" x="40" y="60" rotation="90"/>'),
  ],
};
for (const alignment of ['topleft', 'center', 'bottomright']) {
  MAPS[`objects aligned ${alignment}, scaled and turned`] = [
    ORTHOGONAL,
    ramp(`objectalignment="${alignment}"`) +
      objects(
        '<object gid="1" x="70.3" y="50.2" width="71" height="37"/><object gid="1" x="70" y="60" rotation="-90"/>',
        'draworder="index"',
      ),
  ];
}
for (const order of ['right-up', 'left-down', 'left-up']) {
  MAPS[`render order ${order}`] = [`${ORTHOGONAL} renderorder="${order}"`, tileset(24, 24) + layer(upright)];
}
const GRIDS = [ORTHOGONAL, 'orientation="isometric"'];
for (const orientation of ['staggered', 'hexagonal']) {
  for (const [axis, index] of [
    ['x', 'odd'],
    ['x', 'even'],
    ['y', 'odd'],
    ['y', 'even'],
  ]) {
    GRIDS.push(`orientation="${orientation}" staggeraxis="${axis}" staggerindex="${index}" hexsidelength="6"`);
  }
}
for (const grid of GRIDS) {
  MAPS[grid] = [grid, tileset(18, 22) + layer(grid.includes('hexagonal') ? upright : flipped)];
  MAPS[`${grid}, infinite`] = [`${grid} infinite="1"`, tileset(16, 16) + chunks];
}

function write(attributes, body) {
  const file = path.join(folder, 'map.tmx');
  writeFileSync(file, `<map width="9" height="7" tilewidth="16" tileheight="16" ${attributes}>${body}</map>`);
  return file;
}

const FRAMED_ANEW = ['image layers beyond the tiles', 'orientation="isometric", infinite'];

for (const [index, [name, [attributes, body]]] of Object.entries(MAPS).entries()) {
  test(name, { skip: FRAMED_ANEW.includes(name) && withOldTiled }, () => {
    const file = write(attributes, body);
    const theirs = rasterized(file);
    for (const mode of index === 0 ? ['tuned', 'classic', 'plain'] : ['tuned']) {
      assertMatches(exported(file, '--mode', mode), theirs);
    }
  });
}

test('hexagonal turns', () => {
  writeImage(path.join(folder, 'arrow.png'), 16, 16, (x, y) => [
    x * 2,
    y * 2,
    200,
    Math.hypot(x - 7.5, y - 7.5) < 6 ? 255 : 0,
  ]);
  const file = write(
    'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"',
    `<tileset firstgid="1" name="arrow" tilewidth="16" tileheight="16"><image source="arrow.png"/></tileset>
     ${layer((x, y) => (((x + y * 9) % 16) << 28) + 1)}`,
  );
  assertMatches(exported(file), rasterized(file));
});

test('tints with alpha', { skip: withOldTiled }, () => {
  const file = write(
    ORTHOGONAL,
    `${tileset(16, 16)}${layer(upright)}<group tintcolor="#c0ffc080">
     ${layer(flipped, 'opacity="0.8" tintcolor="#8080ffff"')}</group>`,
  );
  assertMatches(exported(file), rasterized(file));
});

test('animated tiles', () => {
  const frames = [5, 6, 7].map((id) => `<frame tileid="${id}" duration="100"/>`).join('');
  const file = write(
    ORTHOGONAL,
    tileset(16, 16, '', `<tile id="1"><animation>${frames}</animation></tile>`) + layer(flipped),
  );
  assertMatches(exported(file, '--time', 0.45), rasterized(file, '--advance-animations', '450'));
});

test('an image layer wider than the smallest GPU holds', () => {
  writeImage(path.join(folder, 'wide.png'), 2100, 20, noise);
  const file = write(
    ORTHOGONAL,
    `${layer(() => 0, 'offsetx="-1000"')}<imagelayer offsetx="-1000" repeatx="1"><image source="wide.png"/></imagelayer>`,
  );
  assertMatches(exported(file, '--minimum-limits'), rasterized(file));
});
