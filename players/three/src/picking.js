// Where a ray meets a character's posed mesh.
import * as THREE from 'three';

/** @import { Part } from './bake.js' */
/** @import { Character } from './character.js' */

/**
 * Each vertex in the model's space, as shader.js puts it.
 * @param {Character} character
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Matrix4[]} palette
 */
function posedVertices(character, geometry, palette) {
  const { tracks, bones } = character.crowd.bake;
  const { position, vatTracks, vatInfluences, vatMoreInfluences } = geometry.attributes;
  const { playing, previous, shareOfPrevious: share } = character;
  const [rest, scratch] = [new THREE.Vector3(), new THREE.Vector3()];
  return Array.from({ length: position.count }, (_, v) => {
    rest.fromBufferAttribute(position, v);
    const track = vatTracks?.getX(v) ?? -1;
    if (tracks && track >= 0) {
      rest.addScaledVector(tracks.getOffset(playing.clip.index, playing.phase, track, scratch), 1 - share);
      rest.addScaledVector(tracks.getOffset(previous.clip.index, previous.phase, track, scratch), share);
    }
    if (!bones || !vatInfluences?.getX(v)) return rest.clone();
    const sum = new THREE.Vector3();
    for (let slot = 0; slot < 8; slot++) {
      const influence = (slot < 4 ? vatInfluences : vatMoreInfluences)?.getComponent(v, slot % 4);
      if (!influence) break;
      const bone = influence & 0xffff;
      sum.addScaledVector(scratch.copy(rest).applyMatrix4(palette[bone]), (influence >>> 16) / 65535);
    }
    return sum;
  });
}

/**
 * The nearest point that the ray meets, or null. Both are in the crowd's space.
 * @param {Character} character
 * @param {Part[]} parts
 * @param {THREE.Ray} ray
 */
export function intersect(character, parts, ray) {
  const matrix = character.getMatrix(new THREE.Matrix4());
  const local = ray.clone().applyMatrix4(matrix.clone().invert());
  const palette = character.crowd.bake.bones?.getMatrices(character) ?? [];
  const point = new THREE.Vector3();
  let nearest = Infinity;
  for (const { geometry } of parts) {
    const vertices = posedVertices(character, geometry, palette);
    const corner = (/** @type {number} */ i) => vertices[geometry.index?.getX(i) ?? i];
    for (let i = 0; i < (geometry.index?.count ?? vertices.length); i += 3) {
      if (local.intersectTriangle(corner(i), corner(i + 1), corner(i + 2), false, point))
        nearest = Math.min(nearest, point.distanceTo(local.origin));
    }
  }
  return nearest < Infinity ? local.at(nearest, point).applyMatrix4(matrix) : null;
}
