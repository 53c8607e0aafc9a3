// A small canvas for pixel art.
import { writeFileSync } from 'node:fs';

import { PNG } from 'pngjs';

/**
 * From 0 to 1, by its arguments alone.
 * @param {number} x
 * @param {number} y
 */
export function noise(x, y, salt = 0) {
  const mixed = Math.imul(
    Math.imul(x + 7, 0x9e3779b1) ^ Math.imul(y + 3, 0x85ebca77) ^ Math.imul(salt, 0x27d4eb2f),
    0x2c1b3c6d,
  );
  return (Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) >>> 8) / 2 ** 24;
}

/** Colours are RRGGBB or RRGGBBAA. */
export class Pixels {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.png = new PNG({ width, height });
  }

  /**
   * @param {(x: number, y: number) => string | false | undefined} colourAt leaves a pixel alone unless it gives a colour
   */
  paint(colourAt) {
    const { width, height, data } = this.png;
    for (let i = 0; i < width * height; i++) {
      const colour = colourAt(i % width, Math.floor(i / width));
      if (colour) data.write(colour.padEnd(8, 'f'), 4 * i, 'hex');
    }
    return this;
  }

  /**
   * @param {number[]} box x, y, width and height
   * @param {string} colour
   */
  fill([left, top, width, height], colour) {
    return this.paint((x, y) => x >= left && x < left + width && y >= top && y < top + height && colour);
  }

  /**
   * An ellipse, lit from the top left.
   * @param {number[]} shape its middle and its radii
   * @param {string[]} shades from dark to light
   */
  ball([middleX, middleY, radiusX, radiusY = radiusX], shades, roughness = 0) {
    return this.paint((x, y) => {
      const [u, v] = [(x + 0.5 - middleX) / radiusX, (y + 0.5 - middleY) / radiusY];
      const grain = roughness * (noise((x + (y & 2)) >> 1, y >> 1) - 0.5);
      const light = Math.min(Math.max(1.08 - 0.62 * Math.hypot(u + 0.35, v + 0.55) + grain, 0), 0.99);
      return Math.hypot(u, v) < 1 + grain / 2 && shades[Math.floor(light * shades.length)];
    });
  }

  /**
   * Outlines what is solid, and puts a shadow under it.
   * @param {string} colour
   * @param {number[]} shadow its middle and its radii
   */
  finish(colour, [middleX, middleY, radiusX, radiusY]) {
    const { width, height } = this.png;
    const data = Buffer.from(this.png.data);
    const isSolid = (/** @type {number} */ x, /** @type {number} */ y) =>
      x >= 0 && x < width && y >= 0 && y < height && data[4 * (y * width + x) + 3] > 0;
    return this.paint((x, y) => {
      if (isSolid(x, y)) return false;
      if (isSolid(x - 1, y) || isSolid(x + 1, y) || isSolid(x, y - 1) || isSolid(x, y + 1)) return colour;
      return Math.hypot((x + 0.5 - middleX) / radiusX, (y + 0.5 - middleY) / radiusY) < 1 && '12303a55';
    });
  }
}

/**
 * @param {URL} file
 * @param {Pixels[]} pictures of one size
 * @param {number} columns
 */
export function writeSheet(file, pictures, columns = pictures.length) {
  const { width, height } = pictures[0].png;
  const sheet = new PNG({ width: columns * width, height: Math.ceil(pictures.length / columns) * height });
  pictures.forEach(({ png }, i) =>
    png.bitblt(sheet, 0, 0, width, height, (i % columns) * width, Math.floor(i / columns) * height),
  );
  writeFileSync(file, PNG.sync.write(sheet));
}
