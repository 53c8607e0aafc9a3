// Every program with files beyond the limits, files that name devices, a full disk, and a kill during a write.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';

import { contentsOf, program, runDemo, scratch, stored } from '../support/native.js';

const folder = scratch();
const small = ['--size', '64x48', '--msaa', '0', '--headless'];

function write(name, contents) {
  const isRaw = typeof contents === 'string' || Buffer.isBuffer(contents);
  writeFileSync(path.join(folder, name), isRaw ? contents : JSON.stringify(contents));
  return path.join(folder, name);
}

/** Runs a demo after some lines of shell. The driver keeps no cache, which would count against a limit on files. */
const runAfter = (lines, demo, args) =>
  spawnSync('bash', ['-c', `${lines}; exec "$@"`, 'bash', program(demo), ...args, ...small], {
    encoding: 'utf8',
    env: { ...process.env, MESA_SHADER_CACHE_DISABLE: 'true', LP_NUM_THREADS: '2' },
  });

// ASan reserves terabytes.
const MEMORY_CAP = process.env.ZOETROPE_SANITIZED ? ':' : 'ulimit -d 400000';

function pngOf(width, height) {
  const png = readFileSync(stored('sources/frames/f1.png'));
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  return png;
}

const gltfOf = (more) => ({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  ...more,
});
const mapOf = (side, inside) =>
  `<map orientation="orthogonal" width="${side}" height="${side}" tilewidth="8" tileheight="8">${inside}</map>`;
const layerOf = (side, bytes) =>
  `<layer width="${side}" height="${side}"><data encoding="base64" compression="zlib">
   ${deflateSync(Buffer.alloc(bytes), { level: 1 }).toString('base64')}</data></layer>`;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const gifOf = (count) =>
  Buffer.from(
    `474946383961 01000100800000 000000ffffff ${'21f9040001000000 2c000000000100010000 02024401 00'.repeat(count)} 3b`.replaceAll(
      ' ',
      '',
    ),
    'hex',
  );

const huge = write('huge.glb', '');
truncateSync(huge, 2 ** 31);
const pipe = path.join(folder, 'pipe.png');
execFileSync('mkfifo', [pipe]);
cpSync(stored('pack-whole'), path.join(folder, 'pack'), { recursive: true });

const REFUSED = [
  ['crowd', huge, /limit/],
  ['crowd', write('deep.gltf', '{"a":'.repeat(200_000)), /limit is 128/],
  ['crowd', write('nodes.gltf', gltfOf({ nodes: many(70_000, () => ({})) })), /limit is 65,?535/],
  [
    'crowd',
    write(
      'vertices.gltf',
      gltfOf({ bufferViews: [], accessors: [{ componentType: 5126, type: 'VEC3', count: 30_000_000 }] }),
    ),
    /limit/,
  ],
  ['crowd', write('device.gltf', gltfOf({ buffers: [{ uri: '/dev/zero', byteLength: 36 }] })), /not a regular file/],
  ['grass', write('wide.png', pngOf(30_000, 30_000)), /limit/],
  ['grass', write('deep.json', '['.repeat(200_000)), /limit is 128/],
  [
    'tiger',
    write('parts.json', { format: 'zoetrope-rig', version: 1, parts: many(300, (index) => ({ name: `p${index}` })) }),
    /limit is 256/,
  ],
  ['patch', write('tall.png', pngOf(1, 2 ** 30)), /limit/],
  ['patch', write('frames.gif', gifOf(20_000)), /limit is 10,?000/],
  [
    'patch',
    write('pack/pack.json', readFileSync(stored('pack-whole/pack.json'), 'utf8').replace('page0.png', '../pipe.png')),
    /pipe\.png/,
  ],
  ['parallax', write('cells.tmx', mapOf(100_000, layerOf(100_000, 4))), /limit/],
  ['parallax', write('bomb.tmx', mapOf(4, layerOf(4, 2 ** 29))), /more/],
  ['parallax', write('groups.tmx', mapOf(4, '<group>'.repeat(100_000) + '</group>'.repeat(100_000))), /limit is 128/],
  ['parallax', write('pipe.tmx', mapOf(4, '<imagelayer><image source="pipe.png"/></imagelayer>')), /pipe\.png/],
];

for (const [demo, file, cause] of REFUSED) {
  test(`${demo} refuses ${path.basename(file)} in 400 MB`, () => {
    const { status, stderr } = runAfter(MEMORY_CAP, demo, [file]);
    assert.equal(status, 1, stderr);
    assert.match(stderr, /^[^\n]+\n$/);
    assert.match(stderr, cause);
  });
}

const WRITES = [
  ['crowd', 'sources/creature.glb', '--bake'],
  ['crowd', 'sources/creature.glb', '--export-pose'],
  ['tiger', 'rig.json', '--export-gltf'],
  ['tiger', 'rig.json', '--screenshot'],
  ['patch', 'sources/frames', '--pack'],
];

// A limit of 1 KiB on files stops each write part of the way. Its signal kills; ignored, it acts as a full disk.
for (const [demo, input, option] of WRITES) {
  test(`${demo} ${option} keeps earlier output on a full disk and when killed`, () => {
    const place = scratch();
    const args = [stored(input), option, path.join(place, 'out')];
    runDemo(demo, [...args, ...small]);
    for (const name of contentsOf(place).keys()) writeFileSync(path.join(place, name), `earlier ${name}`);
    const earlier = contentsOf(place);

    const full = runAfter('trap "" XFSZ; ulimit -f 1', demo, args);
    assert.equal(full.status, 1, full.stderr);
    assert.match(full.stderr, /out.*cannot be written/);
    assert.deepEqual(contentsOf(place), earlier);

    assert.equal(runAfter('ulimit -c 0 -f 1', demo, args).signal, 'SIGXFSZ');
    for (const [name, contents] of earlier) assert.deepEqual(readFileSync(path.join(place, name)), contents);

    runDemo(demo, [...args, ...small]);
    assert.deepEqual(
      [...contentsOf(place).keys()],
      [...earlier.keys()],
      'the next run leaves nothing of the killed one',
    );
  });
}
