// The few SVG shapes that the art is drawn with. Lengths are in design pixels: a view is 720 of them high.

/** @typedef {Record<string, string | number>} Attributes */
/**
 * A named picture, or a grid of them.
 * @typedef {{ name: string, width: number, height: number, svg: string }} Drawing
 */

/** @type {(tag: string, attributes: Attributes, ...children: string[]) => string} */
export const element = (tag, attributes, ...children) =>
  `<${tag} ${Object.entries(attributes)
    .map(([key, value]) => `${key}="${value}"`)
    .join(' ')}>${children.join('')}</${tag}>`;

/** @type {(name: string, width: number, height: number, ...children: string[]) => Drawing} */
export const drawing = (name, width, height, ...children) => ({ name, width, height, svg: children.join('') });

/** @type {(d: string, fill: string, more?: Attributes) => string} */
export const shape = (d, fill, more) => element('path', { d, fill, ...more });

/** @type {(colour: string, width: number) => Attributes} */
export const outline = (colour, width) => ({
  stroke: colour,
  'stroke-width': width,
  'stroke-linecap': 'round',
  'stroke-linejoin': 'round',
});

/** @type {(d: string, colour: string, width: number, more?: Attributes) => string} */
export const line = (d, colour, width, more) => shape(d, 'none', { ...outline(colour, width), ...more });

/** @type {(cx: number, cy: number, rx: number, ry: number, fill: string, more?: Attributes) => string} */
export const oval = (cx, cy, rx, ry, fill, more) => element('ellipse', { cx, cy, rx, ry, fill, ...more });

/** @type {(cx: number, cy: number, r: number, fill: string, more?: Attributes) => string} */
export const disc = (cx, cy, r, fill, more) => oval(cx, cy, r, r, fill, more);

/** @type {(x: number, y: number, w: number, h: number, rx: number, fill: string, more?: Attributes) => string} */
export const box = (x, y, width, height, rx, fill, more) => element('rect', { x, y, width, height, rx, fill, ...more });

/** @type {(transform: string, ...children: string[]) => string} */
export const moved = (transform, ...children) => element('g', { transform }, ...children);

/** @type {(x: number, y: number, scale: number, ...children: string[]) => string} */
export const at = (x, y, scale, ...children) => moved(`translate(${x} ${y}) scale(${scale})`, ...children);

/** @type {(count: number, draw: (index: number) => string) => string} */
export const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join('');

let ids = 0;

/** @type {(mask: string, ...children: string[]) => string} */
export function within(mask, ...children) {
  const id = `clip${ids++}`;
  return element('clipPath', { id }, mask) + element('g', { 'clip-path': `url(#${id})` }, ...children);
}

/**
 * Evenly spaced colours, top to bottom or from the centre out, handed to `draw` as a fill.
 * @type {(kind: 'linear' | 'radial', colours: string[], draw: (fill: string) => string) => string}
 */
export function gradient(kind, colours, draw) {
  const id = `gradient${ids++}`;
  const stops = colours.map((colour, index) =>
    element('stop', { offset: index / (colours.length - 1), 'stop-color': colour }),
  );
  return element(`${kind}Gradient`, { id, x2: 0, y2: 1 }, ...stops) + draw(`url(#${id})`);
}

/**
 * Equal cells side by side, each clipped to its own.
 * @type {(name: string, width: number, height: number, cells: string[]) => Drawing}
 */
export const strip = (name, width, height, cells) =>
  drawing(
    name,
    width * cells.length,
    height,
    ...cells.map((cell, index) => at(index * width, 0, 1, within(box(0, 0, width, height, 0, '#000'), cell))),
  );

/**
 * The curve y = height(x), from a little before 0 to a little after `width`.
 * @type {(width: number, height: (x: number) => number) => string}
 */
export const curve = (width, height) =>
  times(width + 33, (i) => `${i ? 'L' : 'M'}${i - 16} ${height(i - 16).toFixed(2)}`);

/** @type {(width: number, height: (x: number) => number, fill: string, more?: Attributes) => string} */
export const below = (width, height, fill, more) => shape(`${curve(width, height)}V2000H-16Z`, fill, more);

/** @type {(outer: number, inner: number, points?: number) => string} */
export const star = (outer, inner, points = 5) =>
  `${times(2 * points, (i) => {
    const [radius, angle] = [i % 2 ? inner : outer, (i * Math.PI) / points];
    return `${i ? 'L' : 'M'}${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
  })}Z`;

/**
 * Numbers from `least` to `most`, the same for the same seed.
 * @type {(seed: number) => (least: number, most: number) => number}
 */
export function dice(seed) {
  let state = seed * 7919 + 104729;
  return (least, most) => {
    state = (state * 48271) % 2147483647;
    return least + ((most - least) * state) / 2147483647;
  };
}
