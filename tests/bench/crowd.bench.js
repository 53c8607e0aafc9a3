// The crowd beside three.js and Babylon.js in one Chromium run, and natively beside its own plain mode.
import path from 'node:path';

import { writeLargeModel } from '../support/large-model.js';
import { artifact, nativeBench, runDemo, samples, scratch, withoutSamples } from '../support/native.js';
import { readPng } from '../support/pictures.js';
import { inTurns, pageBench, peerBench, printTable, tuningOf } from './harness.js';
import { pictureError } from './peers/picture-error.js';

/** `distance` and `height` are those of the cameras within the crowd, and of their target. */
export const MODELS = {
  Fox: { file: 'gltf/Fox/Fox.glb', clip: 'Walk', distance: 700, height: 40 },
  RobotExpressive: { file: 'gltf/RobotExpressive/RobotExpressive.glb', clip: 'Walking', distance: 22, height: 2 },
  Knight: { file: 'gltf-characters/kaykit-knight/Knight.glb', clip: 'Running_A', distance: 14, height: 1 },
};

/** Yaw and pitch in degrees, and a factor on the distance. */
export const CAMERAS = { 'from within': [20, 12, 1], 'from head height': [133, 5, 1], 'from above': [250, 35, 2] };

export function cameraQuery({ distance, height }, camera) {
  if (!camera) return '';
  const [yaw, pitch, farther] = CAMERAS[camera];
  return `orbit=${yaw},${pitch},${farther * distance}&target=0,${height},0`;
}

const THREE_JS = { 'three.js SkinnedMesh': 'crowd-three.html?' };
const BABYLON = { 'Babylon.js baked animation': 'crowd-babylon.html?' };
export const THREE_EZ = {
  'three.ez, simplified by position': 'crowd-ez.html?simplify=positions',
  'three.ez, with attributes': 'crowd-ez.html?simplify=attributes',
};

/** The peers are given our page's grid and camera, and those with LODs our picture error. */
export async function compare(
  site,
  name,
  count,
  { frames, peers, camera, wander, pixelError, rounds = 3, storage = 'auto' },
) {
  const { file, clip } = MODELS[name];
  const label = `${name}-${count}-${camera ?? 'afar'}${wander ? '-wandering' : ''}`.replaceAll(' ', '-');
  const common = `input=/samples/${file}${wander ? '' : `&clip=${clip}`}&count=${count}`;
  const ours = async (detail, picture) => {
    const query = [common, `storage=${storage}`, 'no-backdrop', detail, cameraQuery(MODELS[name], camera)]
      .filter(Boolean)
      .join('&');
    const figures = await pageBench(site, 'crowd', query, { frames, picture });
    return { figures, pixels: readPng(artifact(`bench-${picture}.png`)).data };
  };
  const fullDetail = `no-levels&no-impostors${pixelError ? '' : '&no-culling'}`;
  const full = await ours(fullDetail, `${label}-full`);
  const scene = encodeURIComponent(JSON.stringify(full.figures.demo));
  let error;
  const sides = {
    async Zoetrope() {
      const { figures, pixels } = await ours(pixelError ? `pixel-error=${pixelError}` : fullDetail, label);
      error = pictureError(pixels, full.pixels);
      return { ...figures, error };
    },
  };
  for (const [peer, address] of Object.entries(peers)) {
    const [page, options] = address.split('?');
    const picture = `${label}-${peer.replace(/\W+/g, '-')}`;
    sides[peer] = (last) =>
      peerBench(site, page, `${options}&${common}&scene=${scene}&error=${error}${tuningOf(last)}`, { frames, picture });
  }
  const rows = await inTurns(sides, rounds);
  const detail = pixelError ? `--pixel-error ${pixelError}` : `full detail, as ${full.figures.demo.storage}`;
  printTable(
    `${count} of ${name}, ${wander ? 'wandering, ' : ''}${camera ?? 'all in view'}, ${detail}, ${frames} frames`,
    rows,
  );
}

function benchKnight() {
  const knights = [path.join(samples, MODELS.Knight.file), '--no-backdrop', '--count', 3000];
  const rows = {
    tuned: nativeBench('crowd', knights, 5),
    'tuned --no-impostors': nativeBench('crowd', [...knights, '--no-impostors'], 5),
    plain: nativeBench('crowd', [...knights, '--mode', 'plain'], 5),
  };
  printTable('3,000 knights with all 76 clips, natively', rows);
  console.log(`\nThe knight opens in ${rows.tuned.load_ms} ms, and the GPU holds ${rows.tuned.gpu_bytes} bytes.`);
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
  const { texture_bytes: bytes } = JSON.parse(runDemo('crowd', [large, '--storage', 'vertices', '--bake', scratch()]));
  const seconds = (performance.now() - start) / 1000;
  const { load_ms: loading } = nativeBench('crowd', [large, '--count', 1, '--storage', 'vertices'], 1);
  console.log(
    `50,000 vertices for 30 s bake to ${bytes} bytes in ${loading} ms; --bake takes ${seconds.toFixed(1)} s.`,
  );

  benchKnight();

  for (const storage of ['auto', 'vertices'])
    await compare(site, 'Fox', 300, { frames: 20, storage, peers: { ...THREE_JS, ...BABYLON } });
  await compare(site, 'Fox', 3000, {
    frames: 5,
    pixelError: 1,
    rounds: 1,
    peers: { ...THREE_JS, ...BABYLON, ...THREE_EZ },
  });
}
