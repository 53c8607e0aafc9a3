// One part of a batch, under either renderer and in any pass.
import * as THREE from 'three';

import { loadNodes, nodesFor, posedMaterial } from './posed-material.js';
import { describePosing } from './shader.js';

/** @import { Part } from './bake.js' */
/** @import { Posing, Traits } from './shader.js' */

const _viewport = new THREE.Vector4();

export class PosedMesh extends THREE.Mesh {
  /** The crowd culls and picks for itself: three.js knows only the rest pose. */
  frustumCulled = false;
  seenCount = 0;
  casterCount = 0;

  /** @type {Map<THREE.Material, THREE.Material>} For each material of a pass, such as an outline's. */
  #overrides = new Map();
  #base;
  #posing;
  #changes;
  #view;
  #hasNodes = false;

  /**
   * @param {Part} part
   * @param {Traits} traits
   * @param {Posing['uniforms']} uniforms
   * @param {{ viewportHeight: number }} view learns that when it is drawn
   */
  constructor({ geometry: shared, material, userData }, traits, uniforms, view) {
    const geometry = Object.assign(new THREE.InstancedBufferGeometry(), { index: shared.index?.clone() ?? null });
    for (const [name, attribute] of Object.entries(shared.attributes)) geometry.setAttribute(name, attribute.clone());
    const white = () => new Float32Array(3 * shared.attributes.position.count).fill(1);
    if (!shared.hasAttribute('color')) geometry.setAttribute('color', new THREE.BufferAttribute(white(), 3));
    const posing = describePosing(geometry, traits, Boolean(userData.team), uniforms);
    const changes = {
      vertexColors: true,
      ...(userData.closed ? { side: THREE.FrontSide } : {}),
      ...(shared.hasAttribute('normal') ? {} : { flatShading: true }),
    };
    super(geometry, posedMaterial(material, posing, changes));
    this.instances = geometry;
    this.#base = material;
    this.#posing = posing;
    this.#changes = changes;
    this.#view = view;
    this.customDepthMaterial = posedMaterial(
      new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking }),
      posing,
    );
    this.customDistanceMaterial = posedMaterial(new THREE.MeshDistanceMaterial(), posing);
  }

  raycast() {}

  onBeforeShadow() {
    this.instances.instanceCount = this.seenCount + this.casterCount;
  }

  /** Takes the nodes for WebGPURenderer, once they are there. */
  takeNodes() {
    const nodes = this.#hasNodes ? undefined : nodesFor(this.#base, this.#posing);
    if (!nodes) return;
    this.#hasNodes = true;
    /** @type {THREE.Material} */ (this.material).dispose();
    this.material = posedMaterial(this.#base, this.#posing, { ...this.#changes, ...nodes });
  }

  /** @type {THREE.Mesh['onBeforeRender']} */
  onBeforeRender = (renderer, scene, camera, geometry, material, group) => {
    this.instances.instanceCount = this.seenCount;
    if ('isWebGPURenderer' in renderer) {
      if (!this.#hasNodes) loadNodes();
      // Its shadow pass comes here too.
      this.instances.instanceCount = this.#hasNodes
        ? this.seenCount + (scene.overrideMaterial ? this.casterCount : 0)
        : 0;
      if (!scene.overrideMaterial)
        this.#view.viewportHeight = renderer.getRenderTarget()?.height ?? renderer.domElement.height;
    } else if (material === this.material) {
      this.#view.viewportHeight = renderer.getCurrentViewport(_viewport).height;
    } else {
      // The renderer has chosen its material already, so this draws with a posed one and leaves it nothing to draw.
      this.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
      this.normalMatrix.getNormalMatrix(this.modelViewMatrix);
      renderer.renderBufferDirect(
        camera,
        scene,
        geometry,
        this.#posedOverride(material),
        this,
        /** @type {any} */ (group),
      );
      this.instances.instanceCount = 0;
    }
  };

  /** @param {THREE.Material} material */
  #posedOverride(material) {
    const changes = this.instances.hasAttribute('normal') ? {} : { flatShading: true };
    const posed = this.#overrides.get(material) ?? posedMaterial(material, this.#posing, changes);
    this.#overrides.set(material, posed);
    return posed;
  }

  dispose() {
    const own = [this.geometry, this.material, this.customDepthMaterial, this.customDistanceMaterial].flat();
    for (const owned of [...own, ...this.#overrides.values()]) owned?.dispose();
  }
}
