// A loaded pack: its mip levels, its tags and its slices, which its sprites share.
import { Point, Rectangle } from 'pixi.js';

import { Batches, MOST_TEXTURES } from './batch.js';
import { LAYOUTS } from './program.js';

/** @import { Renderer, TextureSource } from 'pixi.js' */

/**
 * @typedef {{ name: string, from: number, to: number, direction: string, repeat?: number }} Tag
 * @typedef {{ page: number, x: number, y: number, overlay?: number[] }} Place
 * @typedef {{ x: number, y: number, w: number, h: number }} Box
 * @typedef {{ frame: number, bounds: Box, center?: Box, pivot?: { x: number, y: number } }} SliceKey
 *
 * @typedef {object} Slice A named box in one frame, in the frame's pixels.
 * @property {string} name
 * @property {Rectangle} bounds
 * @property {Rectangle | null} center of a nine-slice, from the top left corner of `bounds`
 * @property {Point | null} pivot from that corner too
 *
 * @typedef {object} Manifest What this package reads of pack.json.
 * @property {'cells' | 'rectangles' | 'whole'} layout
 * @property {number} [cell_border]
 * @property {number[]} durations_ms
 * @property {Tag[]} [tags]
 * @property {{ name: string, keys: SliceKey[] }[]} [slices]
 *
 * @typedef {object} Level An entry of its `levels`, with textures in place of the files' names.
 * @property {number} width
 * @property {number} height
 * @property {number} [cell_size]
 * @property {Place} [base]
 * @property {Place[]} frames
 * @property {TextureSource[]} pages
 * @property {TextureSource[]} indexPages
 */

/** The other texture is the index. */
const MOST_CELL_PAGES = MOST_TEXTURES - 1;

/** @param {Box} box */
const rectangleOf = ({ x, y, w, h }) => new Rectangle(x, y, w, h);

export class Pack {
  /** @type {Map<Renderer, Batches>} */
  #batches = new Map();
  #manifest;

  /**
   * Use `Assets.load`.
   * @param {Manifest} manifest
   * @param {Level[]} levels
   */
  constructor(manifest, levels) {
    const pages = Math.max(...levels.map((level) => level.pages.length));
    if (!LAYOUTS.includes(manifest.layout)) throw new Error(`The pack's layout "${manifest.layout}" is not known`);
    if (manifest.layout === 'cells' && pages > MOST_CELL_PAGES)
      throw new Error(`The pack has ${pages} pages, and the limit is ${MOST_CELL_PAGES}; raise --page-size`);
    this.#manifest = manifest;
    this.layout = manifest.layout;
    this.cellBorder = manifest.cell_border ?? 0;
    /** Full size, then each half of the one before. */
    this.levels = levels;
    this.width = levels[0].width;
    this.height = levels[0].height;
    /** Of each frame, in milliseconds. */
    this.durations = manifest.durations_ms;
    this.tags = manifest.tags ?? [];
  }

  /**
   * @param {number} frame of the whole pack
   * @returns {Slice[]} those that the frame has
   */
  slicesAt(frame) {
    return (this.#manifest.slices ?? []).flatMap(({ name, keys }) => {
      const key = keys.findLast((one) => one.frame <= frame);
      if (!key || key.bounds.w <= 0 || key.bounds.h <= 0) return [];
      const [center, pivot] = [key.center && rectangleOf(key.center), key.pivot && new Point(key.pivot.x, key.pivot.y)];
      return { name, bounds: rectangleOf(key.bounds), center: center ?? null, pivot: pivot ?? null };
    });
  }

  /**
   * Null where the frame lacks it.
   * @param {string} name
   * @param {number} frame of the whole pack
   */
  sliceAt(name, frame) {
    const names = (this.#manifest.slices ?? []).map((slice) => slice.name);
    if (!names.includes(name)) throw new Error(`The pack has no slice "${name}"; it has ${names.join(', ') || 'none'}`);
    return this.slicesAt(frame).find((slice) => slice.name === name) ?? null;
  }

  /**
   * The pixel that a frame stands on: the pivot of the slice named "pivot", or else of the first that has one.
   * @param {number} frame of the whole pack
   */
  pivotAt(frame) {
    const slices = this.slicesAt(frame).filter((slice) => slice.pivot);
    const slice = slices.find(({ name }) => name === 'pivot') ?? slices[0];
    return slice?.pivot ? new Point(slice.bounds.x + slice.pivot.x, slice.bounds.y + slice.pivot.y) : null;
  }

  /**
   * The frames of one turn of a tag, or of all its repeats, in the order in which they show. A ping-pong shows its
   * ends once.
   * @param {string | null} name null for all frames
   */
  framesOf(name) {
    if (name === null) return [...this.durations.keys()];
    const tag = this.tags.find((one) => one.name === name);
    if (!tag)
      throw new Error(`The pack has no tag "${name}"; it has ${this.tags.map((one) => one.name).join(', ') || 'none'}`);
    const frames = [...this.durations.keys()].slice(tag.from, tag.to + 1);
    if (tag.direction.endsWith('reverse')) frames.reverse();
    const turns = tag.direction.startsWith('pingpong') && frames.length > 1;
    const turn = turns ? [...frames, ...frames.slice(1, -1).reverse()] : frames;
    if (!tag.repeat) return turn;
    const length = turns ? tag.repeat * (frames.length - 1) + 1 : tag.repeat * frames.length;
    return Array.from({ length }, (_, i) => turn[i % turn.length]);
  }

  /**
   * The number of the mip level to draw.
   * @param {number} scale pixels of the screen for one of the frame
   */
  levelAt(scale) {
    return Math.min(Math.max(Math.floor(0.35 - Math.log2(scale)), 0) || 0, this.levels.length - 1);
  }

  /** @param {Renderer} renderer */
  batchesFor(renderer) {
    const batches = this.#batches.get(renderer) ?? new Batches(this, renderer);
    this.#batches.set(renderer, batches);
    return batches;
  }

  /** `Assets.unload` calls this. */
  destroy() {
    for (const batches of this.#batches.values()) batches.destroy();
    for (const source of this.levels.flatMap(({ pages, indexPages }) => [...pages, ...indexPages])) source.destroy();
  }
}
