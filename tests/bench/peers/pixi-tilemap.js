// A map whose tiles overlap, as one Tilemap with nearest sampling.
import * as PIXI from 'pixi.js';

import { Tilemap } from '../../../node_modules/@pixi/tilemap/dist/pixi-tilemap.mjs';
import { cornerAt, map, tileset, tilesOf } from './placed-tiles.js';
import { query, timeFrames } from './timing.js';

const renderer = await PIXI.autoDetectRenderer({ preference: 'webgl', width: 1280, height: 720, background: 0 });
document.body.append(renderer.canvas);

const { source } = await PIXI.Assets.load({ src: query.get('tiles'), data: { scaleMode: 'nearest' } });
const tilemap = new Tilemap(source);
const { columns, tilewidth: tileWidth, tileheight: tileHeight } = tileset;
for (const { x, y, picture } of map.layers.flatMap(tilesOf)) {
  const [u, v] = [(picture % columns) * tileWidth, Math.floor(picture / columns) * tileHeight];
  tilemap.tile(0, x, y, { u, v, tileWidth, tileHeight });
}
const stage = new PIXI.Container({ children: [tilemap] });

timeFrames(renderer.gl, (time) => {
  tilemap.pivot.set(...cornerAt(time));
  renderer.render(stage);
});
