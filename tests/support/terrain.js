// A terrain mesh as an exporter writes one.
import { Document, NodeIO } from '@gltf-transform/core';

/** A red square of `side` units about the origin, whose height is `heightAt(x, z)` with both from -0.5 to 0.5. */
export async function writeTerrain(file, side, heightAt) {
  const points = 21;
  const positions = [];
  const indices = [];
  for (let i = 0; i < points * points; i++) {
    const [x, z] = [i % points, Math.floor(i / points)].map((step) => step / (points - 1) - 0.5);
    positions.push(x * side, heightAt(x, z) * side, z * side);
    if (i % points > 0 && i > points) indices.push(i, i - points, i - 1, i - 1, i - points, i - points - 1);
  }
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(positions)))
    .setIndices(accessor('SCALAR', new Uint16Array(indices)))
    .setMaterial(document.createMaterial().setBaseColorFactor([1, 0, 0, 1]));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  await new NodeIO().write(file, document);
  return file;
}
