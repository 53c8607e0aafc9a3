// One character of a crowd: where it stands and what it plays.
import * as THREE from 'three';

/** @import { Clip } from './bake.js' */
/** @import { Crowd } from './crowd.js' */

/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] seconds to crossfade for
 * @property {number} [speed]
 * @property {number} [time] seconds into the clip
 * @property {boolean} [once] hold the last pose; by default, as the clip was baked
 * @property {boolean} [restart] otherwise a clip that is playing already goes on, at the new speed
 */

const UP = new THREE.Vector3(0, 1, 0);
const _scale = new THREE.Vector3();
const _facing = new THREE.Quaternion();

export class Playback {
  /**
   * @param {Clip} clip
   * @param {PlayOptions} options
   */
  constructor(clip, { speed = 1, once = !clip.loop, time = once && speed < 0 ? clip.duration : 0 } = {}) {
    this.clip = clip;
    this.speed = speed;
    this.once = once;
    this.finished = false;
    this.started = false;
    /** Seconds into the clip. */
    this.time = this.#within(time);
  }

  /** From 0 to 1. */
  get phase() {
    return this.clip.duration > 0 ? this.time / this.clip.duration : 0;
  }

  /** @param {number} time */
  #within(time) {
    const { duration } = this.clip;
    if (this.once || duration === 0) return THREE.MathUtils.clamp(time, 0, duration);
    return time - duration * Math.floor(time / duration);
  }

  /**
   * Whether advancing by `seconds` would come to this time of the clip.
   * @param {number} time
   * @param {number} seconds
   */
  reaches(time, seconds) {
    const step = seconds * this.speed;
    if (this.finished || step === 0) return false;
    const ahead = Math.sign(step) * (time - this.time);
    const way =
      ahead > 0 || (ahead === 0 && !this.started) ? ahead : ahead + (this.once ? Infinity : this.clip.duration);
    return way <= Math.abs(step);
  }

  /**
   * Returns whether it came to the clip's end.
   * @param {number} seconds
   */
  advance(seconds) {
    const step = seconds * this.speed;
    if (this.finished || step === 0) return false;
    this.started = true;
    const time = this.time + step;
    const ended = step > 0 ? time >= this.clip.duration : time < 0;
    this.time = this.#within(time);
    this.finished = ended && this.once;
    return ended;
  }
}

export class Character {
  /** In the crowd's space, like the two below. Change them freely. */
  position = new THREE.Vector3();
  quaternion = new THREE.Quaternion();
  scale = 1;
  /** Multiplies the materials' colours. */
  color = new THREE.Color();
  /** @type {THREE.Color | null} Replaces the hue of the bake's team parts. */
  teamColor = null;
  /** The number of one of the bake's outfits. Change it through `wear`. */
  outfit = 0;
  /** @type {Record<string, any>} */
  userData = {};

  /** Falls from 1 to 0 over a crossfade. */
  shareOfPrevious = 0;
  #fade = 0;

  /**
   * Use `Crowd.spawn`.
   * @param {Crowd} crowd
   * @param {Playback} playback
   */
  constructor(crowd, playback) {
    this.crowd = crowd;
    this.playing = playback;
    this.previous = playback;
  }

  /** About the y axis, in radians. At 0 it faces +z, whichever way its file does. */
  get heading() {
    const forward = new THREE.Vector3(0, 0, 1).applyQuaternion(this.quaternion);
    return Math.atan2(forward.x, forward.z);
  }

  set heading(angle) {
    this.quaternion.setFromAxisAngle(UP, angle);
  }

  /** Of the two playbacks in a crossfade, the one with the greater weight. */
  get leading() {
    return this.shareOfPrevious > 0.5 ? this.previous : this.playing;
  }

  /**
   * @param {string} name
   * @param {PlayOptions} options
   */
  play(name, options = {}) {
    const clip = this.crowd.bake.getClip(name);
    if (clip === this.playing.clip && !this.playing.finished && !options.restart && options.time === undefined) {
      Object.assign(this.playing, { speed: options.speed ?? 1, once: options.once ?? !clip.loop });
      return this;
    }
    this.previous = this.leading;
    this.playing = new Playback(clip, options);
    this.#fade = options.fade ?? 0;
    this.shareOfPrevious = this.#fade > 0 ? 1 : 0;
    return this;
  }

  /** @param {string} name of one of the bake's outfits */
  wear(name) {
    const { bake } = this.crowd;
    this.outfit = bake.outfits.indexOf(bake.getOutfit(name));
    return this;
  }

  /**
   * `Crowd.update` calls this. Returns whether the clip came to its end.
   * @param {number} seconds
   */
  advance(seconds) {
    if (this.shareOfPrevious > 0) {
      this.shareOfPrevious = THREE.MathUtils.clamp(this.shareOfPrevious - seconds / this.#fade, 0, 1);
      this.previous.advance(seconds);
    }
    return this.playing.advance(seconds);
  }

  /**
   * From the model's space to the crowd's.
   * @param {THREE.Matrix4} target
   */
  getMatrix(target) {
    _facing.multiplyQuaternions(this.quaternion, this.crowd.bake.toFront);
    return target.compose(this.position, _facing, _scale.setScalar(this.scale));
  }

  /**
   * From a joint's space to the world's, through crossfades too.
   * @param {string} name
   * @param {THREE.Matrix4} target
   */
  getJointMatrix(name, target = new THREE.Matrix4()) {
    const { bone, frame } = this.crowd.bake.getJoint(name);
    target.copy(this.crowd.bake.bones?.getMatrices(this, bone + 1)[bone] ?? new THREE.Matrix4());
    this.crowd.updateWorldMatrix(true, false);
    return target.multiply(frame).premultiply(this.getMatrix(new THREE.Matrix4())).premultiply(this.crowd.matrixWorld);
  }
}
