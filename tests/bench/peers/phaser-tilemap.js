// A Tiled map as one TilemapGPULayer for each layer, in Phaser's cheapest setting: nearest sampling, no
// antialiasing, scrolled by whole pixels.
/* global Phaser */
import { query, timeFrames } from './timing.js';

const [speedX, speedY] = query.get('scroll').split(',').map(Number);

function preload() {
  this.load.tilemapTiledJSON('map', query.get('map'));
  this.load.image('tiles', query.get('tiles'));
}

function create() {
  const map = this.make.tilemap({ key: 'map' });
  const tileset = map.addTilesetImage('tiles');
  for (const { name, parallaxx, parallaxy } of this.cache.tilemap.get('map').data.layers) {
    map.createLayer(name, tileset, 0, 0, true).setScrollFactor(parallaxx, parallaxy);
  }
  setTimeout(() => {
    this.game.loop.stop();
    timeFrames(this.game.renderer.gl, (time, step) => {
      this.cameras.main.setScroll(Math.round(time * speedX), Math.round(time * speedY));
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
