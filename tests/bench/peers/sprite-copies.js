// The copies of demos/patch/copies.cpp, for its peers.
import { query } from './timing.js';

export const [count, frameCount, zoom, left, top] = ['count', 'frames', 'zoom', 'left', 'top'].map((name) =>
  Number(query.get(name)),
);

/** `phase` is a share of the loop. Each leans by `0.06 sin(2 time + index)`, and shows 12 frames a second. */
export function placeCopies(width, height) {
  const side = Math.sqrt((width * height * count) / 4);
  return Array.from({ length: count }, (_, index) => {
    const warmth = (index * 0.56984) % 1;
    return {
      x: width / 2 + ((index * 0.618034) % 1) * side * (4 / 3),
      y: height + ((index + 0.5) / count) * side * (3 / 4),
      tint: [0.7 + 0.3 * warmth, 0.9, 1 - 0.3 * warmth],
      facing: index % 2 ? -1 : 1,
      phase: (index * 0.754878) % 1,
    };
  });
}
