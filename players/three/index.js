export { Bake, loadBake } from './src/bake.js';
export { Character } from './src/character.js';
export { Crowd } from './src/crowd.js';
export { Grass } from './src/grass/grass.js';
