// A material that is another in all but a few properties, so that changes to that other show at once.
import * as THREE from 'three';

import { poseShader } from './shader.js';

/** @import { Posing } from './shader.js' */

/** @type {typeof import('./nodes.js') | undefined} */
let nodes;

/** Loads what WebGPURenderer needs, which takes in a large part of three.js that WebGLRenderer does not. */
export async function loadNodes() {
  nodes = await import('./nodes.js');
}

/**
 * Undefined until `loadNodes` is done.
 * @param {THREE.Material} base
 * @param {Posing} posing
 */
export const nodesFor = (base, posing) => nodes?.poseNodes(base, posing);

/**
 * @param {THREE.Material} base
 * @param {Posing} posing
 * @param {object} changes
 * @returns {THREE.Material}
 */
export function posedMaterial(base, posing, changes = {}) {
  const stranger = new THREE.Material();
  const own = {
    // The renderers keep their state by these.
    id: Reflect.get(stranger, 'id'),
    uuid: stranger.uuid,
    _listeners: undefined,
    customProgramCacheKey: () => posing.defines + base.customProgramCacheKey.call(posed),
    /** @type {THREE.Material['onBeforeCompile']} */
    onBeforeCompile(shader, renderer) {
      base.onBeforeCompile(shader, renderer);
      poseShader(shader, posing);
    },
    ...changes,
  };
  const holder = (/** @type {string | symbol} */ key) => (Object.hasOwn(own, key) ? own : base);
  /** @type {THREE.Material} */
  const posed = new Proxy(Object.create(Object.getPrototypeOf(base)), {
    get: (_, key) => Reflect.get(holder(key), key),
    set: (_, key, value) => Reflect.set(holder(key), key, value),
    has: (_, key) => key in holder(key),
    ownKeys: () => [...new Set([...Reflect.ownKeys(base), ...Object.keys(own)])],
    getOwnPropertyDescriptor(_, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(Object.hasOwn(base, key) ? base : own, key);
      return descriptor && { ...descriptor, configurable: true };
    },
  });
  return posed;
}
