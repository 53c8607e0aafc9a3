// One sprite that fills the window. A click plays its next tag.
import { Application, Assets } from 'pixi.js';
import { PackedSprite } from 'zoetrope-pixi';

const app = new Application();
await app.init({ background: 0x222233, resizeTo: window, resolution: devicePixelRatio, autoDensity: true });
document.body.append(app.canvas);

const pack = await Assets.load('pack/pack.json');
const sprite = new PackedSprite({ pack, anchor: 0.5, autoPlay: true, eventMode: 'static' });
sprite.pixelated = Math.max(pack.width, pack.height) <= 48;
app.stage.addChild(sprite);

function resize() {
  sprite.position.set(innerWidth / 2, innerHeight / 2);
  sprite.scale.set(0.9 * Math.min(innerWidth / pack.width, innerHeight / pack.height));
}
addEventListener('resize', resize);
resize();

const caption = /** @type {HTMLElement} */ (document.querySelector('p'));
caption.textContent = pack.tags.length > 0 ? 'Click the sprite for its next tag.' : '';
let clicks = 0;
sprite.on('pointertap', () => {
  if (pack.tags.length === 0) return;
  const { name } = pack.tags[clicks++ % pack.tags.length];
  sprite.play(name);
  caption.textContent = name;
});
