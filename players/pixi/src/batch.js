// Draws a run of one pack's sprites in one call, or in one for each set of textures that a call can read.
import { Buffer, BufferUsage, Geometry, Mesh, Shader } from 'pixi.js';

import { programsFor } from './program.js';

/** @import { Renderer, TextureSource } from 'pixi.js' */
/** @import { Pack } from './pack.js' */
/** @import { PackedSprite } from './sprite.js' */

/** WebGL 2 and WebGPU promise so many in a draw. */
export const MOST_TEXTURES = 16;

/** Where each attribute of program.js starts among a vertex's words. */
const [POSITION, COLOR, POINT, PLACE, MORE, OVERLAY, VERTEX_WORDS] = [0, 2, 3, 7, 11, 15, 19];
const NO_OVERLAY = [0, 0, 0, 0];

/** The sprites of one draw. */
class Batch {
  /** @type {TextureSource[]} */
  #textures = [];
  #count = 0;
  #floats = new Float32Array();
  #words = new Uint32Array();
  #indices = new Uint32Array();
  #vertexBuffer = new Buffer({
    data: this.#floats,
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
    shrinkToFit: false,
  });
  #indexBuffer = new Buffer({
    data: this.#indices,
    usage: BufferUsage.INDEX | BufferUsage.COPY_DST,
    shrinkToFit: false,
  });
  #pack;
  #mesh;
  /** @type {Shader[]} By how many textures they read. A call that needs fewer has fewer branches. */
  #shaders = [];

  /** @param {Pack} pack */
  constructor(pack) {
    this.#pack = pack;
    /** @type {(word: number, format?: import('pixi.js').VertexFormat) => import('pixi.js').Attribute} */
    const at = (word, format = 'float32x4') => ({
      buffer: this.#vertexBuffer,
      format,
      stride: 4 * VERTEX_WORDS,
      offset: 4 * word,
    });
    const attributes = {
      aPosition: at(POSITION, 'float32x2'),
      aColor: at(COLOR, 'unorm8x4'),
      aPoint: at(POINT),
      aPlace: at(PLACE),
      aMore: at(MORE),
      aOverlay: at(OVERLAY),
    };
    this.#mesh = new Mesh({
      geometry: new Geometry({ attributes, indexBuffer: this.#indexBuffer }),
      shader: /** @type {Shader | null} */ (null),
    });
  }

  #grow() {
    const quads = Math.max(2 * this.#count, 16);
    const floats = new Float32Array(4 * VERTEX_WORDS * quads);
    floats.set(this.#floats);
    [this.#floats, this.#words] = [floats, new Uint32Array(floats.buffer)];
    this.#indices = Uint32Array.from(
      { length: 6 * quads },
      (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 2, 1, 3][i % 6],
    );
  }

  /**
   * The number that these textures start at. Textures that come together always do.
   * @param {TextureSource[]} textures
   */
  #bind(...textures) {
    const known = this.#textures.indexOf(textures[0]);
    return known >= 0 ? known : this.#textures.push(...textures) - textures.length;
  }

  /**
   * Returns false if it has no room for the sprite's textures.
   * @param {PackedSprite} sprite
   * @param {number} number of its mip level
   */
  add(sprite, number) {
    const { levels, width, height, layout, cellBorder } = this.#pack;
    const level = levels[number];
    const { frames, base, pages, indexPages } = level;
    const place = frames[sprite.packFrame];
    const bound = this.#textures.length;
    const own = this.#bind((layout === 'cells' ? indexPages : pages)[place.page]);
    const other = layout === 'cells' ? this.#bind(...pages) : this.#bind(pages[(base ?? place).page]);
    if (this.#textures.length > MOST_TEXTURES) {
      this.#textures.length = bound;
      return false;
    }
    if (6 * this.#count === this.#indices.length) this.#grow();

    const { a, b, c, d, tx, ty } = sprite.groupTransform;
    const floats = this.#floats;
    const first = 4 * VERTEX_WORDS * this.#count++;
    this.#words[first + COLOR] = sprite.groupColorAlpha;
    floats[first + POINT + 2] = level.width - 1;
    floats[first + POINT + 3] = level.height - 1;
    floats.set([place.x, place.y, own, Number(sprite.pixelated && number === 0)], first + PLACE);
    floats.set([base?.x ?? level.cell_size ?? 0, base?.y ?? cellBorder, other], first + MORE);
    floats.set(place.overlay ?? NO_OVERLAY, first + OVERLAY);
    for (let corner = 0, at = first; corner < 4; corner++, at += VERTEX_WORDS) {
      this.#words.copyWithin(at, first, first + VERTEX_WORDS);
      const [right, down] = [corner % 2, corner >> 1];
      const [x, y] = [(right - sprite.anchor.x) * width, (down - sprite.anchor.y) * height];
      floats[at + POSITION] = a * x + c * y + tx;
      floats[at + POSITION + 1] = b * x + d * y + ty;
      floats[at + POINT] = (right * width) / 2 ** number - 0.5;
      floats[at + POINT + 1] = (down * height) / 2 ** number - 0.5;
    }
    return true;
  }

  /**
   * Leaves it empty.
   * @param {Renderer} renderer
   * @param {PackedSprite} like blends and rounds as all its sprites do
   */
  draw(renderer, like) {
    const { layout, cellBorder } = this.#pack;
    const resources = Object.fromEntries(this.#textures.map((source, i) => [`uPage${i}`, source]));
    const shader = (this.#shaders[this.#textures.length] ??= new Shader({
      ...programsFor(layout, cellBorder > 0, this.#textures.length),
      resources: { ...resources, uSampler: this.#textures[0].style },
    }));
    Object.assign(shader.resources, resources);
    this.#vertexBuffer.setDataWithSize(this.#floats, 4 * VERTEX_WORDS * this.#count, true);
    if (this.#indexBuffer.data.length !== 6 * this.#count)
      this.#indexBuffer.data = this.#indices.subarray(0, 6 * this.#count);
    Object.assign(this.#mesh, { shader, groupBlendMode: like.groupBlendMode, _roundPixels: like._roundPixels });
    renderer.renderPipes.mesh.execute(/** @type {any} */ (this.#mesh));
    this.#count = this.#textures.length = 0;
  }

  destroy() {
    for (const shader of this.#shaders) shader?.destroy();
    this.#mesh.geometry.destroy(true);
  }
}

/** One pack's batches for one renderer. WebGPU draws when the frame ends, so no batch serves twice in one. */
export class Batches {
  /** @type {Batch[]} */
  #all = [];
  #used = 0;
  #pack;
  #renderer;

  /**
   * @param {Pack} pack
   * @param {Renderer} renderer
   */
  constructor(pack, renderer) {
    this.#pack = pack;
    this.#renderer = renderer;
    renderer.runners.prerender.add(this);
  }

  prerender() {
    this.#used = 0;
  }

  /** @param {PackedSprite[]} sprites */
  draw(sprites) {
    const next = () => (this.#all[this.#used++] ??= new Batch(this.#pack));
    const { a, b, c, d } = this.#renderer.globalUniforms.globalUniformData.worldTransformMatrix;
    const zoom = Math.sqrt(Math.abs(a * d - b * c)) * this.#renderer.renderTarget.renderTarget.resolution;
    let batch = next();
    for (const sprite of sprites) {
      const own = sprite.groupTransform;
      const level = this.#pack.levelAt(zoom * Math.sqrt(Math.min(own.a ** 2 + own.b ** 2, own.c ** 2 + own.d ** 2)));
      if (batch.add(sprite, level)) continue;
      batch.draw(this.#renderer, sprite);
      (batch = next()).add(sprite, level);
    }
    batch.draw(this.#renderer, sprites[0]);
  }

  destroy() {
    this.#renderer.runners.prerender?.remove(this);
    for (const batch of this.#all) batch.destroy();
  }
}
