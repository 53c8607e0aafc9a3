// A map whose tiles overlap, which a TilemapGPULayer cannot draw, as one TilemapLayer for each layer.
/* global Phaser */
import { cornerAt, map, tilesOf } from './placed-tiles.js';
import { query, timeFrames } from './timing.js';

function preload() {
  this.load.tilemapTiledJSON('map', query.get('map'));
  this.load.image('tiles', query.get('tiles'));
}

function create() {
  const tilemap = this.make.tilemap({ key: 'map' });
  const tileset = tilemap.addTilesetImage('tiles');
  for (const source of map.layers) {
    const layer = tilemap.createLayer(source.name, tileset, 0, 0);
    const tiles = tilesOf(source).map(({ column, row, x, y }) =>
      Object.assign(layer.getTileAt(column, row), { pixelX: x, pixelY: y }),
    );
    layer.cullCallback = () => tiles;
  }
  setTimeout(() => {
    this.game.loop.stop();
    timeFrames(this.game.renderer.gl, (time, step) => {
      this.cameras.main.setScroll(...cornerAt(time));
      this.game.step(time * 1000, step * 1000);
    });
  });
}

new Phaser.Game({
  type: Phaser.WEBGL,
  width: 1280,
  height: 720,
  pixelArt: true,
  banner: false,
  audio: { noAudio: true },
  scene: { preload, create },
});
