// Plays a pack, under the names that AnimatedSprite uses.
import { Mesh, MeshGeometry, ObservablePoint, TextureStyle, Ticker, UPDATE_PRIORITY } from 'pixi.js';

import { Pack } from './pack.js';

/** @import { ContainerOptions, DestroyOptions, PointData, Renderer } from 'pixi.js' */

/**
 * @typedef {object} PlaybackOptions
 * @property {Pack} pack
 * @property {string | null} [tag]
 * @property {PointData | number} [anchor] by default it follows the frames' pivots, or is the top left corner
 * @property {number} [animationSpeed]
 * @property {boolean} [loop]
 * @property {boolean} [autoPlay]
 * @property {boolean} [autoUpdate]
 * @property {boolean} [pixelated] by default, whether PixiJS's own default is `nearest`
 * @property {boolean} [roundPixels]
 * @property {() => void} [onComplete]
 * @property {() => void} [onLoop]
 * @property {(currentFrame: number) => void} [onFrameChange]
 */

const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1];

/** It is a Mesh for the sake of bounds and hit tests. It draws itself, together with like neighbours. */
export class PackedSprite extends Mesh {
  renderPipeId = 'customRender';

  /** Where it last was among its render group's instructions. */
  #instruction = 0;
  /** @type {string | null} */
  #tag = null;
  /** @type {number[]} */
  #frames = [];
  #hasRepeats = false;
  #currentFrame = 0;
  #shownMs = 0;
  #playing = false;
  #autoUpdate;
  #followsPivots = true;
  #anchor = new ObservablePoint({
    _onUpdate: () => {
      this.#followsPivots = false;
      this.#placeCorners();
    },
  });

  /** @param {Pack | (PlaybackOptions & ContainerOptions)} options */
  constructor(options) {
    /** @type {PlaybackOptions & ContainerOptions} */
    const {
      pack,
      tag = null,
      anchor,
      animationSpeed = 1,
      loop = true,
      autoPlay = false,
      autoUpdate = true,
      pixelated = TextureStyle.defaultOptions.scaleMode === 'nearest',
      onComplete,
      onLoop,
      onFrameChange,
      width,
      height,
      ...rest
    } = options instanceof Pack ? { pack: options } : options;
    if (!(pack instanceof Pack)) throw new Error('PackedSprite needs what Assets.load gives for a pack.json');
    super({ label: 'PackedSprite', ...rest, geometry: new MeshGeometry({}) });
    this.pack = pack;
    /** 1 plays the frames for their own durations, and below 0 backwards. */
    this.animationSpeed = animationSpeed;
    /** A tag that has a count of repeats ends all the same. */
    this.loop = loop;
    this.#autoUpdate = autoUpdate;
    /** Shows pixels as squares instead of filtering them. */
    this.pixelated = pixelated;
    this.tag = tag;
    this.onComplete = onComplete;
    this.onLoop = onLoop;
    this.onFrameChange = onFrameChange;
    this.#placeCorners();
    if (anchor !== undefined) this.anchor = anchor;
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    if (autoPlay) this.play();
  }

  /** @returns {ObservablePoint} the point of the frame that is at `position`, from (0, 0) to (1, 1) */
  get anchor() {
    return this.#anchor;
  }

  /** @param {PointData | number} point */
  set anchor(point) {
    this.#followsPivots = false;
    if (typeof point === 'number') this.#anchor.set(point);
    else this.#anchor.copyFrom(point);
  }

  /**
   * A slice of the frame on show, in the sprite's own space, or null where the frame lacks it.
   * @param {string} name
   */
  getSlice(name) {
    const bounds = this.pack.sliceAt(name, this.#frames[this.#currentFrame])?.bounds;
    if (!bounds) return null;
    bounds.x -= this.#anchor.x * this.pack.width;
    bounds.y -= this.#anchor.y * this.pack.height;
    return bounds;
  }

  #placeCorners() {
    const { x, y } = this.#anchor;
    this.geometry.positions = Float32Array.from(CORNERS, (corner, i) =>
      i % 2 === 0 ? (corner - x) * this.pack.width : (corner - y) * this.pack.height,
    );
  }

  /** The run of frames that plays; null for all. Setting it goes to its first frame. */
  get tag() {
    return this.#tag;
  }

  set tag(name) {
    this.#frames = this.pack.framesOf(name);
    this.#hasRepeats = Boolean(this.pack.tags.find((one) => one.name === name)?.repeat);
    this.#tag = name;
    this.currentFrame = 0;
  }

  get totalFrames() {
    return this.#frames.length;
  }

  /** Counted within the tag. */
  get currentFrame() {
    return this.#currentFrame;
  }

  set currentFrame(number) {
    if (this.#frames[number] === undefined)
      throw new RangeError(`There is no frame ${number}: they run from 0 to ${this.totalFrames - 1}`);
    this.#shownMs = this.animationSpeed < 0 ? this.#durationOf(number) : 0;
    this.#show(number);
  }

  /** @param {number} number */
  #durationOf(number) {
    return this.pack.durations[this.#frames[number]];
  }

  /** @param {number} number */
  #show(number) {
    const changed = number !== this.#currentFrame;
    this.#currentFrame = number;
    if (this.#followsPivots) {
      const { x, y } = this.pack.pivotAt(this.#frames[number]) ?? { x: 0, y: 0 };
      this.#anchor.set(x / this.pack.width, y / this.pack.height);
      this.#followsPivots = true;
    }
    if (changed) this.onFrameChange?.(number);
  }

  /** The frame on show, counted in the whole pack. */
  get packFrame() {
    return this.#frames[this.#currentFrame];
  }

  /**
   * The renderer calls this. The first of a run of like sprites draws them all.
   * @param {Renderer} renderer
   */
  render(renderer) {
    const set = (this.renderGroup ?? this.parentRenderGroup)?.instructionSet;
    const [instructions, count] = [/** @type {unknown[]} */ (set?.instructions ?? []), set?.instructionSize ?? 0];
    const isInPlace = () => this.#instruction < count && instructions[this.#instruction] === this;
    if (!isInPlace()) {
      for (const [i, other] of instructions.slice(0, count).entries())
        if (other instanceof PackedSprite) other.#instruction = i;
    }
    const likeAt = (/** @type {number} */ i) => {
      const other = i < count && isInPlace() && instructions[i];
      const isLike = other instanceof PackedSprite && other.pack === this.pack && other.isRenderable;
      return isLike && other.groupBlendMode === this.groupBlendMode && other.roundPixels === this.roundPixels
        ? other
        : null;
    };
    if (likeAt(this.#instruction - 1)) return;
    /** @type {PackedSprite[]} */
    const run = [this];
    for (let next; (next = likeAt(this.#instruction + run.length));) run.push(next);
    this.pack.batchesFor(renderer).draw(run);
  }

  get playing() {
    return this.#playing;
  }

  /** Whether `Ticker.shared` calls `update`. */
  get autoUpdate() {
    return this.#autoUpdate;
  }

  set autoUpdate(value) {
    this.#autoUpdate = value;
    this.#setPlaying(this.#playing);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    Ticker.shared.remove(this.update, this);
    if (playing && this.#autoUpdate) Ticker.shared.add(this.update, this, UPDATE_PRIORITY.HIGH);
  }

  /** @param {string | null} [tag] starts from its first frame, unless it is playing already */
  play(tag) {
    if (tag !== undefined && (tag !== this.#tag || !this.#playing)) this.tag = tag;
    if (!this.#playing) this.#setPlaying(true);
  }

  stop() {
    this.#setPlaying(false);
  }

  /** @param {number} number */
  gotoAndPlay(number) {
    this.currentFrame = number;
    this.play();
  }

  /** @param {number} number */
  gotoAndStop(number) {
    this.stop();
    this.currentFrame = number;
  }

  /** @param {{ deltaMS: number }} ticker */
  update({ deltaMS }) {
    if (!this.#playing) return;
    const forward = this.animationSpeed >= 0;
    let [number, shownMs] = [this.#currentFrame, this.#shownMs + deltaMS * this.animationSpeed];
    const loops = this.loop && !this.#hasRepeats;
    let ended = false;
    while (forward ? shownMs >= this.#durationOf(number) : shownMs < 0) {
      const next = number + (forward ? 1 : -1);
      ended ||= next < 0 || next === this.totalFrames;
      if (ended && !loops) break;
      if (forward) shownMs -= this.#durationOf(number);
      number = (next + this.totalFrames) % this.totalFrames;
      if (!forward) shownMs += this.#durationOf(number);
    }
    this.#shownMs = shownMs;
    const callback = ended && (loops ? this.onLoop : this.onComplete);
    if (ended && !loops) this.stop();
    this.#show(number);
    if (callback) callback();
  }

  /** @param {DestroyOptions} [options] The pack stays; `Assets.unload` frees that. */
  destroy(options) {
    if (this.destroyed) return;
    const { geometry } = this;
    this.stop();
    super.destroy(typeof options === 'object' ? { ...options, texture: false } : { children: options });
    geometry.destroy();
  }
}
