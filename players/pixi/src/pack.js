// A loaded pack: its textures, its tags, and a shader for each frame, which its sprites share.
import { Point, Rectangle, Shader } from 'pixi.js';

import { programFor } from './program.js';

/** @import { TextureSource } from 'pixi.js' */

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
 * @property {{ width: number, height: number, cell_size?: number, base?: Place, frames: Place[] }[]} levels
 */

/** WebGL 2 promises 16 textures in a draw, and one is the index. */
const MOST_CELL_PAGES = 15;

/** @param {Box} box */
const rectangleOf = ({ x, y, w, h }) => new Rectangle(x, y, w, h);

export class Pack {
  /** @type {Shader[]} */
  #shaders = [];
  #manifest;
  #pages;
  #indexPages;

  /**
   * Use `Assets.load`.
   * @param {Manifest} manifest
   * @param {TextureSource[]} pages
   * @param {TextureSource[]} indexPages
   */
  constructor(manifest, pages, indexPages) {
    if (manifest.layout === 'cells' && pages.length > MOST_CELL_PAGES)
      throw new Error(`The pack has ${pages.length} pages, and the limit is ${MOST_CELL_PAGES}; raise --page-size`);
    this.#manifest = manifest;
    this.#pages = pages;
    this.#indexPages = indexPages;
    this.width = manifest.levels[0].width;
    this.height = manifest.levels[0].height;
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
   * @param {number} frame
   * @param {boolean} pixelated
   */
  shaderOf(frame, pixelated) {
    return (this.#shaders[2 * frame + Number(pixelated)] ??= this.#createShader(frame, pixelated));
  }

  /**
   * @param {number} frame
   * @param {boolean} pixelated
   */
  #createShader(frame, pixelated) {
    const { layout, cell_border: border = 0, levels } = this.#manifest;
    const { cell_size: cellSize = 0, base, frames } = levels[0];
    const { page, x, y, overlay = [0, 0, 0, 0] } = frames[frame];
    const pages = layout === 'cells' ? this.#pages : [this.#pages[page], ...(base ? [this.#pages[base.page]] : [])];
    return new Shader({
      glProgram: programFor(layout, pages.length),
      resources: {
        ...Object.fromEntries(pages.map((source, i) => [`uPage${i}`, source])),
        ...(layout === 'cells' && { uIndex: this.#indexPages[page] }),
        frameUniforms: {
          uSize: { type: 'vec2<f32>', value: [this.width, this.height] },
          uPlace: { type: 'vec2<f32>', value: [x, y] },
          uPixelated: { type: 'f32', value: Number(pixelated) },
          uCell: { type: 'vec2<f32>', value: [cellSize, border] },
          uBase: { type: 'vec2<f32>', value: [base?.x ?? 0, base?.y ?? 0] },
          uOverlay: { type: 'vec4<f32>', value: overlay },
        },
      },
    });
  }

  /** `Assets.unload` calls this. */
  destroy() {
    this.#shaders.forEach((shader) => shader.destroy());
    for (const source of [...this.#pages, ...this.#indexPages]) source.destroy();
  }
}
