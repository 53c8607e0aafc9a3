// What is culled for each camera that draws it. Each has children of its own, since a mirror draws the scene in the
// middle of another camera's frame.
import * as THREE from 'three';

/** Beyond so many, the camera that drew longest ago loses its view. */
const MOST_CAMERAS = 16;

/**
 * It is a THREE.LOD for the sake of `update`, which the renderer calls before it looks at the children.
 * @template {THREE.Object3D & { prepare(camera: THREE.Camera): void, dispose(): void }} View
 */
export class PerCamera extends THREE.LOD {
  /** @type {Map<THREE.Camera, View>} */
  #views = new Map();
  #createView;

  /** @param {() => View} createView */
  constructor(createView) {
    super();
    this.#createView = createView;
    this.layers.enableAll();
  }

  /** @param {THREE.Camera} camera */
  update(camera) {
    const view = this.#views.get(camera) ?? this.#createView();
    this.#views.delete(camera);
    this.#views.set(camera, view);
    if (view.parent !== this) this.add(view);
    if (this.#views.size > MOST_CAMERAS) this.#drop([...this.#views.keys()][0]);
    for (const child of this.children) child.visible = child === view;
    view.prepare(camera);
    view.updateMatrixWorld(true);
  }

  /** @param {THREE.Camera} camera */
  #drop(camera) {
    this.#views.get(camera)?.removeFromParent().dispose();
    this.#views.delete(camera);
  }

  /** Frees the views. They are made again when needed. */
  dispose() {
    for (const camera of this.#views.keys()) this.#drop(camera);
  }
}
