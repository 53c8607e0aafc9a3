// A clone of the model and an AnimationMixer for each character, with three.js's own frustum culling.
import { AnimationMixer } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

import { places } from './crowd-scene.js';
import { clip, gltf, run, scene } from './crowd-three-stage.js';

const mixers = places.map(({ position, phase }) => {
  const character = clone(gltf.scene);
  character.position.set(...position);
  scene.add(character);
  const mixer = new AnimationMixer(character);
  mixer.clipAction(clip).play().time = phase * clip.duration;
  return mixer;
});
run((_, step) => mixers.forEach((mixer) => mixer.update(step)));
