// The copies of the patch demo in PixiJS, as whole frames from one mipmapped sheet: as Sprites, or with
// `particles` in a ParticleContainer. With `pack`, our player draws them from that.
import * as PIXI from 'pixi.js';
import { PackedSprite } from 'zoetrope-pixi';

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

const pack = query.has('pack') && (await PIXI.Assets.load(query.get('pack')));
const asParticles = query.has('particles');
const dynamicProperties = { position: true, rotation: true, vertex: true, uvs: true, color: true };
const field = asParticles ? new PIXI.ParticleContainer({ dynamicProperties }) : new PIXI.Container();
field.position.set(left, top);
field.scale.set(zoom);
const places = placeCopies(width, height);
const copies = places.map(({ x, y, tint, facing }) => {
  if (asParticles)
    return field.addParticle(
      new PIXI.Particle({ texture: frames[0], x, y, tint, anchorX: 0.5, anchorY: 1, scaleX: facing }),
    );
  const own = { x, y, tint, anchor: { x: 0.5, y: 1 }, scale: { x: facing, y: 1 } };
  return field.addChild(pack ? new PackedSprite({ pack, ...own }) : new PIXI.Sprite({ texture: frames[0], ...own }));
});
const stage = new PIXI.Container({ children: [field] });

timeFrames(renderer.gl, (time) => {
  copies.forEach((copy, index) => {
    const frame = Math.floor(time * 12 + places[index].phase * frameCount) % frameCount;
    if (pack) copy.currentFrame = frame;
    else copy.texture = frames[frame];
    copy.rotation = 0.06 * Math.sin(2 * time + index);
  });
  renderer.render(stage);
  return { triangles: 2 * count, texture_bytes: (source.width * height * 4 * 4) / 3 };
});
