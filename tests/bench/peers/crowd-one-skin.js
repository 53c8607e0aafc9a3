// The instancing peers take one skinned mesh, so a model of several parts is first merged into one.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** A rigid part becomes a skin with its own node as the one bone. Morph targets are dropped, and a texture is shared. */
export function oneSkin(root) {
  root.updateMatrixWorld(true);
  const meshes = root.getObjectsByProperty('isMesh', true);
  if (meshes.length === 1) return meshes[0];

  const { map, side } = meshes[0].material;
  const [bones, inverses] = [[], []];
  const jointOf = (bone, inverse) => {
    const known = bones.findIndex((other, i) => other === bone && inverses[i].equals(inverse));
    return known >= 0 ? known : (inverses.push(inverse), bones.push(bone) - 1);
  };
  const pieces = meshes.map((mesh) => {
    const { position, normal, uv, skinIndex, skinWeight } = mesh.geometry.attributes;
    const fill = (size, value) =>
      new THREE.Float32BufferAttribute(
        Array.from({ length: size * position.count }, (_, i) => value(Math.floor(i / size), i % size)),
        size,
      );
    const joints = mesh.skeleton?.bones.map((bone, i) => jointOf(bone, mesh.skeleton.boneInverses[i]));
    const own = joints
      ? 0
      : jointOf(
          mesh.parent.isGroup && !mesh.parent.isBone && mesh.matrix.equals(new THREE.Matrix4()) ? mesh.parent : mesh,
          new THREE.Matrix4(),
        );
    const piece = new THREE.BufferGeometry()
      .setIndex(mesh.geometry.index)
      .setAttribute(
        'position',
        fill(3, (v, c) => position.getComponent(v, c)),
      )
      .setAttribute(
        'normal',
        fill(3, (v, c) => normal.getComponent(v, c)),
      )
      .setAttribute(
        'color',
        fill(3, (_, c) => mesh.material.color.toArray()[c]),
      )
      .setAttribute(
        'skinIndex',
        fill(4, (v, c) => (joints ? joints[skinIndex.getComponent(v, c)] : own)),
      )
      .setAttribute(
        'skinWeight',
        fill(4, (v, c) => (joints ? skinWeight.getComponent(v, c) : Number(c === 0))),
      );
    return map
      ? piece.deleteAttribute('color').setAttribute(
          'uv',
          fill(2, (v, c) => uv.getComponent(v, c)),
        )
      : piece;
  });
  const merged = new THREE.SkinnedMesh(
    mergeGeometries(pieces),
    new THREE.MeshLambertMaterial({ map, side, vertexColors: !map }),
  );
  merged.bind(new THREE.Skeleton(bones, inverses), new THREE.Matrix4());
  return merged;
}

/** Each bone's matrix at 60 steps a second, end to end, with `spare` unused matrices after each step. */
export function sampleBones(root, skeleton, clip, spare = 0) {
  const steps = Math.round(clip.duration * 60);
  const stride = 16 * (skeleton.bones.length + spare);
  const matrices = new Float32Array(steps * stride);
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(clip).play();
  for (let step = 0; step < steps; step++) {
    mixer.setTime(step / 60);
    root.updateMatrixWorld(true);
    skeleton.update();
    matrices.set(skeleton.boneMatrices.subarray(0, 16 * skeleton.bones.length), step * stride);
  }
  return { steps, matrices };
}
