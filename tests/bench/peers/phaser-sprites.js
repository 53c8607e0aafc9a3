// The copies of the patch demo in a SpriteGPULayer, which animates them in its shader.
/* global Phaser */
import { count, frameCount, left, placeCopies, top, zoom } from './sprite-copies.js';
import { query, timeFrames } from './timing.js';

const sheet = await createImageBitmap(await (await fetch(query.get('sheet'))).blob());
const [width, height] = [sheet.width / frameCount, sheet.height];

/** Phaser gives mip levels only to a texture whose sides are powers of two. */
function padded() {
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [sheet.width, sheet.height].map((side) => 2 ** Math.ceil(Math.log2(side)));
  canvas.getContext('2d').drawImage(sheet, 0, 0);
  return canvas;
}

function create() {
  const texture = this.textures.addImage('sheet', padded());
  const frames = Array.from({ length: frameCount }, (_, frame) => `frame ${frame}`);
  frames.forEach((name, frame) => texture.add(name, 0, frame * width, 0, width, height));
  const duration = (1000 * frameCount) / 12;
  const layer = this.add.spriteGPULayer(texture, count).setAnimations([{ name: 'loop', frames, duration }]);
  for (const [index, { x, y, tint, facing, phase }] of placeCopies(width, height).entries()) {
    const color = tint.reduce((sum, channel) => 256 * sum + Math.round(255 * channel), 0);
    layer.addMember({
      ...{ x: left + zoom * x, y: top + zoom * y, scaleX: zoom * facing, scaleY: zoom, originX: 0.5, originY: 1 },
      ...{ tintTopLeft: color, tintTopRight: color, tintBottomLeft: color, tintBottomRight: color },
      rotation: { base: -0.06, amplitude: 0.12, ease: 'Sine.easeInOut', duration: 500 * Math.PI, delay: 500 * index },
      animation: { base: 'loop', delay: phase * duration },
    });
  }
  setTimeout(() => {
    this.game.loop.stop();
    timeFrames(this.game.renderer.gl, (time, step) => {
      this.game.step(time * 1000, step * 1000);
      return { triangles: 2 * count };
    });
  });
}

new Phaser.Game({
  type: Phaser.WEBGL,
  width: 1280,
  height: 720,
  render: { antialiasGL: false, mipmapFilter: 'LINEAR_MIPMAP_LINEAR' },
  banner: false,
  audio: { noAudio: true },
  scene: { create },
});
