// Small things that grow in both scenes. Each stands on its origin.
import { box, disc, line, moved, oval, shape, times, within } from './svg.js';

/** @type {(colour: string) => string} */
export const tuft = (colour) => shape('M-9 2Q-9-7-14-12Q-6-10-4-4Q-4-13 1-19Q4-12 3-4Q6-11 13-13Q8-6 9 2Z', colour);

/** @type {(petal: string, heart?: string) => string} */
export const blossom = (petal, heart = '#ffc93c') =>
  times(5, (i) => moved(`rotate(${i * 72})`, oval(0, -6, 4.2, 5, petal))) + disc(0, 0, 3.6, heart);

/** @type {(petal: string, height: number, heart?: string) => string} */
export const flower = (petal, height, heart) =>
  line(`M0 2Q-3 ${-height / 2} 1 ${-height}`, '#2f9e4f', 2.6) +
  shape('M-1-5Q3-15 11-13Q8-4-1-5Z', '#3fb457') +
  moved(`translate(1 ${-height})`, blossom(petal, heart));

/** @type {(cap: string) => string} */
export function mushroom(cap) {
  const dome = shape('M-19-14Q-20-34 0-34T19-14Q0-8-19-14Z', cap);
  const spots = disc(-10, -23, 4, '#fff') + disc(4, -29, 3.4, '#fff') + disc(11, -19, 3.6, '#fff');
  return (
    box(-6, -16, 12, 19, 5, '#fff3dc') +
    box(-6, -14, 12, 6, 0, '#ecd3b0') +
    dome +
    within(dome, oval(0, -8, 24, 7, '#0002'), spots)
  );
}

/**
 * A heap of round foliage, lit from the upper left.
 * @type {(lobes: number[][], colours: string[]) => string}
 */
export function foliage(lobes, [dark, middle, light]) {
  const heap = lobes.map(([x, y, r]) => disc(x, y, r, dark)).join('');
  const lit = lobes.map(([x, y, r]) => disc(x - r * 0.1, y - r * 0.2, r * 0.92, middle));
  const glints = lobes.map(([x, y, r]) =>
    moved(`translate(${x - r * 0.3} ${y - r * 0.5}) rotate(-28)`, oval(0, 0, r * 0.36, r * 0.2, light)),
  );
  return heap + within(heap, ...lit, ...glints);
}

/** @type {(x: number, y: number, colour: string) => string} */
export const berry = (x, y, colour) => disc(x, y, 4, colour) + disc(x - 1.2, y - 1.3, 1.2, '#fffc');
