// Any number of characters of one bake, as one object in a scene.
import * as THREE from 'three';

import { partsOf } from './bake.js';
import { Binning } from './binning.js';
import { Character, Playback } from './character.js';
import { PerCamera } from './per-camera.js';
import { intersect } from './picking.js';

/** @import { Bake, Part } from './bake.js' */
/** @import { PlayOptions } from './character.js' */

/**
 * @typedef {object} Placement
 * @property {THREE.Vector3Like} [position]
 * @property {number} [heading]
 * @property {number} [scale]
 * @property {THREE.ColorRepresentation} [color]
 * @property {THREE.ColorRepresentation} [teamColor]
 * @property {string} [outfit] by default the first
 * @property {string} [clip] by default the first
 *
 * @typedef {THREE.Intersection & { character?: Character }} Hit
 * @typedef {{ character: Character, clip: string }} ClipEnd
 * @typedef {THREE.Object3DEventMap & { finished: ClipEnd, loop: ClipEnd, event: ClipEnd & { name: string } }} CrowdEventMap
 */

const _sphere = new THREE.Sphere();

/**
 * A copy of a mesh whose vertices are moved by `matrix` and follow one bone.
 * @param {Part} part
 * @param {THREE.Matrix4} matrix
 * @param {number} bone
 */
function riding({ name, geometry: own, material }, matrix, bone) {
  if (Array.isArray(material)) throw new Error(`The prop's mesh "${name}" has several materials; give each a mesh`);
  const { position } = own.attributes;
  // As floats, since quantised positions would overflow when moved.
  const floats = new THREE.Float32BufferAttribute(3 * position.count, 3);
  const influences = new THREE.Uint32BufferAttribute(4 * position.count, 4);
  for (let v = 0; v < position.count; v++) {
    floats.setXYZ(v, position.getX(v), position.getY(v), position.getZ(v));
    influences.setX(v, bone + 65535 * 65536);
  }
  const geometry = own.clone().setAttribute('position', floats).setAttribute('vatInfluences', influences);
  return new THREE.Mesh(geometry.deleteAttribute('tangent').applyMatrix4(matrix), material);
}

/**
 * Dispatches `finished` when a character's clip ends and holds, `loop` when it starts over, and `event` for those of
 * `addEvent`.
 * @extends {THREE.Object3D<CrowdEventMap>}
 */
export class Crowd extends THREE.Object3D {
  /** @type {Set<Character>} Change it through `spawn` and `despawn`. */
  characters = new Set();
  /** A character takes the coarsest LOD that strays at most this many pixels from the full mesh. */
  pixelError = 1;

  /** @type {Map<THREE.Object3D, { parts: Part[], reach: number }>} */
  #props = new Map();
  #propReach = 0;
  /** @type {{ clip: import('./bake.js').Clip, time: number, name: string }[]} */
  #marks = [];
  #binning;

  /**
   * @param {Bake} bake
   * @param {{ material?: (own: THREE.MeshStandardMaterial) => THREE.Material }} options `material` gives what to draw
   *   with in place of each of the bake's and the props' own
   */
  constructor(bake, { material = (own) => own } = {}) {
    super();
    this.bake = bake;
    /** @type {Map<THREE.Material, THREE.Material>} */
    const chosen = new Map();
    const dressed = (/** @type {Part} */ { geometry, material: own, userData }) => {
      if (!chosen.has(own)) chosen.set(own, material(/** @type {THREE.MeshStandardMaterial} */ (own)));
      return Object.assign(new THREE.Mesh(geometry, chosen.get(own) ?? own), { userData });
    };
    this.#binning = new PerCamera(() => new Binning(this, (lod, outfit) => this.#partsOf(lod, outfit).map(dressed)));
    this.add(this.#binning);
  }

  /** @param {Placement & PlayOptions} options */
  spawn({ position, heading = 0, scale = 1, color = 0xffffff, teamColor, outfit, clip, ...options } = {}) {
    const playback = new Playback(clip === undefined ? this.bake.clips[0] : this.bake.getClip(clip), options);
    const character = Object.assign(new Character(this, playback), { heading, scale });
    if (position) character.position.copy(position);
    character.color.set(color);
    if (teamColor !== undefined) character.teamColor = new THREE.Color(teamColor);
    if (outfit !== undefined) character.wear(outfit);
    this.characters.add(character);
    return character;
  }

  /** @param {Character} character */
  despawn(character) {
    this.characters.delete(character);
  }

  /**
   * Dispatches `event`, with this `name`, whenever a character comes to this time of this clip.
   * @param {string} clip
   * @param {number} time in seconds
   * @param {string} name
   */
  addEvent(clip, time, name) {
    this.#marks.push({ clip: this.bake.getClip(clip), time, name });
  }

  /** @param {number} seconds since the last call */
  update(seconds) {
    /** @type {({ type: 'finished' | 'loop' | 'event', name?: string } & ClipEnd)[]} */
    const events = [];
    for (const character of this.characters) {
      const { playing } = character;
      for (const { clip, time, name } of this.#marks)
        if (clip === playing.clip && playing.reaches(time, seconds))
          events.push({ type: 'event', character, clip: clip.name, name });
      if (character.advance(seconds))
        events.push({ type: playing.once ? 'finished' : 'loop', character, clip: playing.clip.name });
    }
    for (const event of events) if (this.characters.has(event.character)) this.dispatchEvent(event);
  }

  /**
   * Puts a copy of `prop` on a joint of every character. It keeps its size, and its transform counts from the joint.
   * @param {string} jointName
   * @param {THREE.Object3D} prop
   */
  addProp(jointName, prop) {
    const { bone, frame } = this.bake.getJoint(jointName);
    const placing = frame
      .clone()
      .scale(new THREE.Vector3(1, 1, 1).divide(new THREE.Vector3().setFromMatrixScale(frame)));
    const copy = prop.clone();
    copy.updateMatrixWorld(true);
    const parts = partsOf(copy).map((part) => riding(part, placing.clone().multiply(part.matrixWorld), bone));
    const { center, radius } = new THREE.Box3().setFromObject(copy).getBoundingSphere(_sphere);
    const known = this.#props.get(prop) ?? { parts: [], reach: 0 };
    this.#props.set(prop, {
      parts: [...known.parts, ...parts],
      reach: Math.max(known.reach, center.length() + radius),
    });
    this.#propsChanged();
  }

  /** @param {THREE.Object3D} prop */
  removeProp(prop) {
    this.#props.delete(prop);
    this.#propsChanged();
  }

  #propsChanged() {
    this.#propReach = Math.max(0, ...[...this.#props.values()].map(({ reach }) => reach));
    this.#binning.dispose();
  }

  /**
   * @param {number} lod or a frame, where the bake has those
   * @param {number} outfit
   */
  #partsOf(lod, outfit) {
    return [...this.bake.partsOf(lod, outfit), ...[...this.#props.values()].flatMap(({ parts }) => parts)];
  }

  /**
   * A sphere round a character and its props, in the crowd's space.
   * @param {Character} character
   * @param {THREE.Sphere} target
   */
  getSphere({ playing, previous, shareOfPrevious, position, quaternion, scale }, target) {
    target.copy(playing.clip.sphere);
    if (shareOfPrevious > 0) target.union(previous.clip.sphere);
    target.center.multiplyScalar(scale).applyQuaternion(this.bake.toFront).applyQuaternion(quaternion).add(position);
    target.radius = (target.radius + this.#propReach) * scale;
    return target;
  }

  /**
   * THREE.Raycaster calls this. Each character that is met gives one intersection, which has it as `character`.
   * @param {THREE.Raycaster} raycaster
   * @param {Hit[]} intersections
   */
  raycast(raycaster, intersections) {
    const ray = raycaster.ray.clone().applyMatrix4(this.matrixWorld.clone().invert());
    const closeEnough = this.bake.bounds.min.distanceTo(this.bake.bounds.max) / 200;
    const lod = this.bake.lods.findLastIndex(({ error }) => error <= closeEnough);
    for (const character of this.characters) {
      if (!ray.intersectsSphere(this.getSphere(character, _sphere))) continue;
      const parts = this.#partsOf(
        this.bake.frames ? this.bake.frameAt(character.playing.phase) : lod,
        character.outfit,
      );
      const point = intersect(character, parts, ray);
      if (!point) continue;
      const distance = point.applyMatrix4(this.matrixWorld).distanceTo(raycaster.ray.origin);
      if (distance >= raycaster.near && distance <= raycaster.far)
        intersections.push({ distance, point, object: this, character });
    }
  }

  /**
   * The nearest character whose posed mesh the ray meets.
   * @param {THREE.Raycaster} raycaster
   */
  pick(raycaster) {
    /** @type {Hit[]} */
    const hits = raycaster.intersectObject(this, false);
    return hits[0]?.character ?? null;
  }

  /** Frees what the crowd holds on the GPU. The bake has a `dispose` of its own. */
  dispose() {
    this.#binning.dispose();
  }
}
