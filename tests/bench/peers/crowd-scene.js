// The grid, phases, camera and light of the crowd demo, for its peers.
import { query } from './timing.js';

export const { count, spacing, eye, target, distance, fov_y_rad: fov } = JSON.parse(query.get('scene'));
export const [input, clipName] = [query.get('input'), query.get('clip')];
export const [near, far] = [distance / 40, 4 * distance + 2 * spacing * Math.sqrt(count)];
export const towardSun = [0.42, 0.76, 0.5];
export const backdrop = [0.2, 0.22, 0.28];

const side = Math.ceil(Math.sqrt(count));

/** Nearest row first, as ours are. `phase` is a share of the clip, and `choice` one of all clips. */
export const places = Array.from({ length: count }, (_, i) => ({
  position: [((i % side) - (side - 1) / 2) * spacing, 0, ((side - 1) / 2 - Math.floor(i / side)) * spacing],
  phase: (i * 0.618) % 1,
  choice: (i * 0.754878) % 1,
}));

/** Without `clip`, each character plays any, and walks round a circle in its square, as demos/crowd/herd.cpp has it. */
export function wander(i, time) {
  const way = i % 2 ? 1 : -1;
  const heading = way * (i * 2.4 + 0.65 * time);
  const [x, , z] = places[i].position;
  const radius = 0.24 * spacing * way;
  return { heading, x: x - radius * Math.cos(heading), z: z + radius * Math.sin(heading) };
}
