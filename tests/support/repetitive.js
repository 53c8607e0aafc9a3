// Small files that describe much. Each function writes one into `folder`, of a size that grows with its number.
import { writeFileSync } from 'node:fs';
import path from 'node:path';

import { NodeIO } from '@gltf-transform/core';

import { root } from './native.js';

function write(folder, name, contents) {
  writeFileSync(path.join(folder, name), contents);
  return path.join(folder, name);
}

/** The crowd demo's bat, with so many more copies of every mesh in its own place. */
export async function coincidentCopies(folder, copies) {
  const document = await new NodeIO().read(path.join(root, 'assets/crowd/bat.glb'));
  for (const node of document
    .getRoot()
    .listNodes()
    .filter((one) => one.getMesh())) {
    const parent = node.getParentNode() ?? document.getRoot().listScenes()[0];
    for (let copy = 0; copy < copies; copy++)
      parent.addChild(
        document.createNode().setMesh(node.getMesh()).setSkin(node.getSkin()).setMatrix(node.getMatrix()),
      );
  }
  return write(folder, 'copies.glb', await new NodeIO().writeBinary(document));
}

/** A rig with 64 clips of two keys, each so many seconds long. */
export function longClips(folder, seconds) {
  const parts = Array.from({ length: 32 }, (_, i) => ({
    name: `p${i}`,
    pivot: [0, 0.1, 0.05],
    size: [0.2, 0.2, 0.2],
    ...(i > 0 && { parent: `p${(i - 1) >> 2}` }),
  }));
  const keys = [
    { time: 0, pose: {} },
    { time: seconds / 2, pose: { rotations: { p0: [20, 0, 0], p1: [0, 30, 0] } } },
  ];
  const clips = Array.from({ length: 64 }, (_, i) => ({ name: `c${i}`, duration: seconds, keys }));
  return write(folder, 'long.json', JSON.stringify({ format: 'zoetrope-rig', version: 1, parts, clips }));
}

/** A GIF of 1,000 frames on a square of so many pixels a side, each of which changes one pixel. */
export function dots(folder, side) {
  const word = (value) => [value & 255, value >> 8];
  const screen = [...Buffer.from('GIF89a'), ...word(side), ...word(side), 0x80, 0, 0, 0, 0, 0, 255, 255, 255];
  const whitePixel = [2, 2, 0x4c, 0x01, 0]; // In codes of three bits: clear, 1, end.
  const frames = Array.from({ length: 1000 }, (_, i) => [
    0x2c,
    ...word((i * 37) % side),
    ...word((i * 101) % side),
    1,
    0,
    1,
    0,
    0,
    ...whitePixel,
  ]);
  return write(folder, 'dots.gif', Buffer.from([...screen, ...frames.flat(), 0x3b]));
}
