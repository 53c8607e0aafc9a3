// The copies of the patch demo in PixiJS, as whole frames from one mipmapped sheet: as Sprites, or with
// `particles` in a ParticleContainer.
import * as PIXI from '../../../node_modules/pixi.js/dist/pixi.mjs';
import { count, frameCount, left, placeCopies, top, zoom } from './sprite-copies.js';
import { query, timeFrames } from './timing.js';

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
const places = placeCopies(width, height);
const copies = places.map(({ x, y, tint, facing }) => {
  const own = { texture: frames[0], x, y, tint };
  return asParticles
    ? field.addParticle(new PIXI.Particle({ ...own, anchorX: 0.5, anchorY: 1, scaleX: facing }))
    : field.addChild(new PIXI.Sprite({ ...own, anchor: { x: 0.5, y: 1 }, scale: { x: facing, y: 1 } }));
});
const stage = new PIXI.Container({ children: [field] });

timeFrames(renderer.gl, (time) => {
  copies.forEach((copy, index) => {
    copy.texture = frames[Math.floor(time * 12 + places[index].phase * frameCount) % frameCount];
    copy.rotation = 0.06 * Math.sin(2 * time + index);
  });
  renderer.render(stage);
  return { triangles: 2 * count, texture_bytes: (source.width * height * 4 * 4) / 3 };
});
