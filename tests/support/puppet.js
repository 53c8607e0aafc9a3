// Small glTF models of boxes, with clips given as functions of time.
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { BoxGeometry } from 'three';

export const gltfIo = new NodeIO().registerExtensions(ALL_EXTENSIONS);

export class Puppet {
  document = new Document();
  buffer = this.document.createBuffer();
  root = this.document.createNode('root');
  nodes = { root: this.root };

  constructor() {
    this.document.createScene().addChild(this.root);
  }

  accessor = (type, array) => this.document.createAccessor('', this.buffer).setType(type).setArray(array);

  /** Returns its material, which is matte. */
  box(name, size, centre, color = [1, 1, 1, 1]) {
    const { attributes, index } = new BoxGeometry(...size).translate(...centre);
    const material = this.document.createMaterial(name).setBaseColorFactor(color).setMetallicFactor(0);
    const primitive = this.document
      .createPrimitive()
      .setAttribute('POSITION', this.accessor('VEC3', attributes.position.array))
      .setAttribute('NORMAL', this.accessor('VEC3', attributes.normal.array))
      .setAttribute('TEXCOORD_0', this.accessor('VEC2', attributes.uv.array))
      .setIndices(this.accessor('SCALAR', index.array))
      .setMaterial(material);
    this.nodes[name] = this.document.createNode(name).setMesh(this.document.createMesh(name).addPrimitive(primitive));
    this.root.addChild(this.nodes[name]);
    return material;
  }

  /** `tracks` has a function of time for each "node.path". Keys are 1/24 s apart. */
  clip(name, tracks, keys = 25) {
    const times = Float32Array.from({ length: keys }, (_, i) => i / 24);
    const animation = this.document.createAnimation(name);
    for (const [target, valueAt] of Object.entries(tracks)) {
      const [node, property] = target.split('.');
      const values = Float32Array.from([...times].flatMap(valueAt));
      const sampler = this.document
        .createAnimationSampler()
        .setInput(this.accessor('SCALAR', times))
        .setOutput(this.accessor(property === 'rotation' ? 'VEC4' : 'VEC3', values));
      const channel = this.document.createAnimationChannel().setTargetNode(this.nodes[node]).setTargetPath(property);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
    return this;
  }

  async write(file) {
    await gltfIo.write(file, this.document);
    return file;
  }
}

/** A body on two legs, with a red nose toward +z. `yaw` turns all of it. */
export function biped(yaw = 0) {
  const puppet = new Puppet();
  puppet.root.setRotation([0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)]);
  puppet.box('body', [0.6, 1, 0.3], [0, 1.3, 0]);
  puppet.box('nose', [0.3, 0.3, 0.3], [0, 1.5, 0.3], [1, 0, 0, 1]);
  puppet.box('left', [0.2, 0.8, 0.2], [0.2, 0.4, 0]);
  puppet.box('right', [0.2, 0.8, 0.2], [-0.2, 0.4, 0]);
  return puppet;
}

const stride = (phase) => (time) => {
  const angle = 2 * Math.PI * (time + phase);
  return [0, 0.2 * Math.max(Math.cos(angle), 0), 0.4 * Math.sin(angle)];
};

/** Of one second: a leg is lifted as it goes forward. */
export const walking = { 'left.translation': stride(0), 'right.translation': stride(0.5) };
