// A tentacle of 50,000 vertices on 20 joints, which writhes for 30 seconds with 30 keys a second.
import path from 'node:path';

import { Document, NodeIO } from '@gltf-transform/core';
import { CylinderGeometry, Euler, Matrix4, Quaternion } from 'three';

import { accessor } from '../../assets/crowd/shapes.js';

const JOINTS = 20;

export async function writeLargeModel(folder) {
  const document = new Document();
  const floats = (type, values) => accessor(document, type, Float32Array.from(values));
  const tube = new CylinderGeometry(0.3, 1.5, JOINTS - 1, 99, 499, true).translate(0, (JOINTS - 1) / 2, 0);
  const heights = [...tube.attributes.position.array]
    .filter((_, i) => i % 3 === 1)
    .map((y) => Math.min(Math.max(y, 0), JOINTS - 1.001));
  const primitive = document
    .createPrimitive()
    .setIndices(accessor(document, 'SCALAR', Uint32Array.from(tube.index.array)))
    .setAttribute('POSITION', floats('VEC3', tube.attributes.position.array))
    .setAttribute('NORMAL', floats('VEC3', tube.attributes.normal.array))
    .setAttribute(
      'JOINTS_0',
      accessor(document, 'VEC4', Uint8Array.from(heights.flatMap((y) => [Math.floor(y), Math.floor(y) + 1, 0, 0]))),
    )
    .setAttribute(
      'WEIGHTS_0',
      floats(
        'VEC4',
        heights.flatMap((y) => [1 - (y % 1), y % 1, 0, 0]),
      ),
    );

  const skin = document.createSkin();
  const scene = document
    .createScene()
    .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin));
  const animation = document.createAnimation('writhe');
  const times = Array.from({ length: 901 }, (_, key) => key / 30);
  const input = floats('SCALAR', times);
  for (let joint = 0, parent = scene; joint < JOINTS; joint++) {
    const node = document.createNode().setTranslation([0, Math.min(joint, 1), 0]);
    const turns = times.map(
      (t) => new Euler(0.15 * Math.sin(3.1 * t - 0.5 * joint), 0, 0.15 * Math.sin(2.3 * t - 0.4 * joint)),
    );
    const output = floats(
      'VEC4',
      turns.flatMap((turn) => new Quaternion().setFromEuler(turn).toArray()),
    );
    const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
    animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath('rotation').setSampler(sampler));
    parent.addChild(node);
    skin.addJoint((parent = node));
  }
  const binds = skin.listJoints().flatMap((_, joint) => new Matrix4().makeTranslation(0, -joint, 0).elements);
  skin.setInverseBindMatrices(floats('MAT4', binds));

  const file = path.join(folder, 'large.glb');
  await new NodeIO().write(file, document);
  return file;
}
