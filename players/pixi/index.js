import { extensions } from 'pixi.js';

import { packLoader } from './src/loader.js';

export { Pack } from './src/pack.js';
export { PackedSprite } from './src/sprite.js';

extensions.add(packLoader);
