// The copies of demos/patch/copies.cpp in PixiJS, as whole frames from one mipmapped sheet: as Sprites, or with
// `particles` in a ParticleContainer.
import * as PIXI from '../../../node_modules/pixi.js/dist/pixi.mjs';
import { query, timeFrames } from './timing.js';

const [count, frameCount, zoom, left, top] = ['count', 'frames', 'zoom', 'left', 'top'].map((name) =>
  Number(query.get(name)),
);
const renderer = await PIXI.autoDetectRenderer({ preference: 'webgl', width: 1280, height: 720, background: 0 });
document.body.append(renderer.canvas);

const { source } = await PIXI.Assets.load({ src: query.get('sheet'), data: { autoGenerateMipmaps: true } });
const [width, height] = [source.width / frameCount, source.height];
const frames = Array.from(
  { length: frameCount },
  (_, frame) => new PIXI.Texture({ source, frame: new PIXI.Rectangle(frame * width, 0, width, height) }),
);

const asParticles = query.has('particles');
const dynamicProperties = { position: true, rotation: true, vertex: true, uvs: true, color: true };
const field = asParticles ? new PIXI.ParticleContainer({ dynamicProperties }) : new PIXI.Container();
field.position.set(left, top);
field.scale.set(zoom);
const side = Math.sqrt((width * height * count) / 4);
const copies = Array.from({ length: count }, (_, index) => {
  const warmth = (index * 0.56984) % 1;
  const facing = index % 2 ? -1 : 1;
  const own = {
    texture: frames[0],
    x: width / 2 + ((index * 0.618034) % 1) * side * (4 / 3),
    y: height + ((index + 0.5) / count) * side * (3 / 4),
    tint: [0.7 + 0.3 * warmth, 0.9, 1 - 0.3 * warmth],
  };
  return asParticles
    ? field.addParticle(new PIXI.Particle({ ...own, anchorX: 0.5, anchorY: 1, scaleX: facing }))
    : field.addChild(new PIXI.Sprite({ ...own, anchor: { x: 0.5, y: 1 }, scale: { x: facing, y: 1 } }));
});
const stage = new PIXI.Container({ children: [field] });

timeFrames(renderer.gl, (time) => {
  copies.forEach((copy, index) => {
    copy.texture = frames[Math.floor(time * 12 + ((index * 0.754878) % 1) * frameCount) % frameCount];
    copy.rotation = 0.06 * Math.sin(2 * time + index);
  });
  renderer.render(stage);
  return { triangles: 2 * count, texture_bytes: (source.width * height * 4 * 4) / 3 };
});
