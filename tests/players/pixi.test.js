// players/pixi, against the source frames and against PixiJS's own Sprite.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { assertSameFrame, packInto, PACKS, skipOfPack, SLICED, slicedPackInto, taggedPackInto } from './cases.js';

const made = scratch();
taggedPackInto(made);
const site = await launch({ '/made/': made }, { webgpu: true });
const visited = await site.visit('/project/tests/players/pages/');
after(() => visited.close().finally(site.close));

const stage = await visited.page.evaluateHandle(async () => {
  const PIXI = await import('pixi.js');
  const renderer = await PIXI.autoDetectRenderer({ preference: 'webgl', backgroundAlpha: 0 });
  /** Premultiplied, as base64. */
  function picture(object, width, height) {
    const target = PIXI.RenderTexture.create({ width, height });
    renderer.render({ container: new PIXI.Container({ children: [object] }), target });
    const { pixels } = renderer.extract.pixels(target);
    return { width, height, base64: btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join('')) };
  }
  return { ...PIXI, ...(await import('zoetrope-pixi')), picture, renderer };
});
const decode = (picture) => ({ ...picture, data: Buffer.from(picture.base64, 'base64') });

for (const name of Object.keys(PACKS)) {
  test(
    `${name}: each frame is its source, and is filtered as a Sprite of that is`,
    { skip: skipOfPack(name) },
    async () => {
      const frames = packInto(made, name);
      const { drawn, turned } = await stage.evaluate(async ({ Assets, Sprite, PackedSprite, picture }, name) => {
        const pack = await Assets.load(`/made/${name}/pack.json`);
        const sprite = new PackedSprite(pack);
        const drawn = pack.durations.map((_, frame) => {
          sprite.gotoAndStop(frame);
          return picture(sprite, pack.width, pack.height);
        });
        const texture = await Assets.load(`/made/${name}-frames/f1.png`);
        const look = {
          anchor: { x: 0.4, y: 0.5 },
          x: 150,
          y: 140,
          scale: 2.3,
          rotation: 0.4,
          tint: 0xffcc88,
          alpha: 0.8,
        };
        const pair = [new PackedSprite({ pack, ...look }), new Sprite({ texture, ...look })];
        return { drawn, turned: pair.map((one) => picture(one, 300, 300)) };
      }, name);
      assert.equal(drawn.length, frames.length);
      frames.forEach((frame, i) => assertSameFrame(decode(drawn[i]), frame));
      assert.ok(difference(...turned.map(decode), 4).share < 0.001);
    },
  );
}

const CROWDED = ['cells', 'cells-on-several-pages', 'borderless', 'rectangles', 'whole'];

/** 60 sprites of several sizes and frames, of which one is hidden. Those that are not packed are plain Sprites. */
const crowdOf =
  ({ Assets, Container, PackedSprite, Sprite }) =>
  async (name, isPacked) => {
    const pack = await Assets.load(`/made/${name}/pack.json`);
    const children = [];
    for (let i = 0; i < 60; i++) {
      const look = {
        x: 30 * (i % 8),
        y: 30 * (i >> 3),
        scale: 1 / 2 ** (i % 3),
        tint: 0xffffff - 900 * i,
        visible: i !== 30,
      };
      const texture = await Assets.load({
        src: `/made/${name}-frames/f${(i % 5) + 1}.png?mips`,
        data: { autoGenerateMipmaps: true },
      });
      children.push(
        isPacked(i)
          ? Object.assign(new PackedSprite({ pack, ...look }), { currentFrame: i % 5 })
          : new Sprite({ texture, ...look }),
      );
    }
    return new Container({ children });
  };

test('many sprites take a call for each run, and small ones look as mipmapped Sprites do', async () => {
  const build = await stage.evaluateHandle(crowdOf);
  for (const name of CROWDED) {
    const { pair, calls } = await stage.evaluate(
      async ({ picture, renderer }, [build, name]) => {
        const [ours, theirs] = [await build(name, (i) => i !== 40), await build(name, () => false)];
        let calls = 0;
        const { gl } = renderer;
        gl.drawElements = (...args) => (calls++, WebGL2RenderingContext.prototype.drawElements.apply(gl, args));
        const drawn = picture(ours, 300, 300);
        delete gl.drawElements;
        return { calls, pair: [drawn, picture(theirs, 300, 300)] };
      },
      [build, name],
    );
    if (name !== 'cells-on-several-pages') assert.equal(calls, 3, name);
    const { mean } = difference(...pair.map(decode));
    assert.ok(mean < 2.5, `${name}: ${mean}`);
  }
});

test('WebGPU draws what WebGL does', async (t) => {
  if (!(await stage.evaluate(({ isWebGPUSupported }) => isWebGPUSupported())))
    return t.skip('this Chromium has no WebGPU');
  const pairs = await stage.evaluate(
    async ({ WebGPURenderer, RenderTexture, picture }, [build, names]) => {
      const renderer = new WebGPURenderer();
      await renderer.init({ backgroundAlpha: 0 });
      const pairs = [];
      for (const name of names) {
        const target = RenderTexture.create({ width: 320, height: 300, format: 'bgra8unorm' });
        renderer.render({ container: await build(name, () => true), target });
        const { device } = renderer.gpu;
        const buffer = device.createBuffer({
          size: 4 * 320 * 300,
          usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
        });
        const encoder = device.createCommandEncoder();
        encoder.copyTextureToBuffer(
          { texture: renderer.texture.getGpuSource(target.source) },
          { buffer, bytesPerRow: 4 * 320 },
          [320, 300],
        );
        device.queue.submit([encoder.finish()]);
        await buffer.mapAsync(GPUMapMode.READ);
        const bgra = new Uint8Array(buffer.getMappedRange());
        const base64 = btoa(Array.from(bgra, (_, i) => String.fromCharCode(bgra[i % 2 ? i : i ^ 2])).join(''));
        pairs.push([{ width: 320, height: 300, base64 }, picture(await build(name, () => true), 320, 300)]);
      }
      return pairs;
    },
    [await stage.evaluateHandle(crowdOf), CROWDED],
  );
  for (const pair of pairs) assert.ok(difference(...pair.map(decode), 3).share < 0.002);
});

test('a pixelated sprite shows squares, and its bounds follow its anchor', async () => {
  const { pair, bounds } = await stage.evaluate(async ({ Assets, Sprite, PackedSprite, picture }) => {
    const sprite = new PackedSprite({ pack: await Assets.load('/made/tagged/pack.json'), scale: 3 });
    sprite.pixelated = true;
    const texture = await Assets.load({ src: '/made/tagged-frames/f1.png', data: { scaleMode: 'nearest' } });
    const pair = [sprite, new Sprite({ texture, scale: 3 })].map((one) => picture(one, 270, 210));
    sprite.getBounds();
    sprite.anchor.set(0.5, 1);
    const { x, y, width, height } = sprite.getBounds();
    return { pair, bounds: [x, y, width, height] };
  });
  assert.ok(difference(...pair.map(decode)).largest <= 1);
  assert.deepEqual(bounds, [-135, -210, 270, 210]);
});

test('a sprite stands on its pivot until it is given an anchor, and finds its slices', async () => {
  slicedPackInto(made);
  const { frames, anchored } = await stage.evaluate(async ({ Assets, PackedSprite }) => {
    const sprite = new PackedSprite(await Assets.load('/made/sliced/pack.json'));
    const at = (frame) => {
      sprite.gotoAndStop(frame);
      const [corner, hit] = [sprite.getBounds(), sprite.getSlice('hit')];
      return [corner.x, corner.y, ...(hit ? [hit.x, hit.y, hit.width, hit.height] : [])].map((n) => Math.round(n) + 0);
    };
    const frames = [0, 1, 2, 3].map(at);
    sprite.anchor.set(0);
    return { frames, anchored: at(1) };
  });
  assert.deepEqual(frames, SLICED);
  assert.deepEqual(anchored, [0, 0, 60, 20, 25, 15]);
});

test('tags play in their direction for their durations, and say when they loop or end', async () => {
  const logs = await stage.evaluate(async ({ Assets, PackedSprite }) => {
    const pack = await Assets.load('/made/tagged/pack.json');
    const logOf = (options, steps) => {
      const log = [];
      let now = 0;
      const sprite = new PackedSprite({ pack, autoUpdate: false, autoPlay: true, ...options });
      sprite.onFrameChange = (number) => log.push(`${now} ${pack.framesOf(sprite.tag)[number]}`);
      sprite.onLoop = () => log.push(`${now} loop`);
      sprite.onComplete = () => log.push(`${now} end, playing ${sprite.playing}`);
      for (now = 50; now <= 50 * steps; now += 50) sprite.update({ deltaMS: 50 });
      return log.join('; ');
    };
    return [
      logOf({ tag: 'bounce' }, 28),
      logOf({ tag: 'back', loop: false, animationSpeed: 2 }, 20),
      logOf({ animationSpeed: -1 }, 14),
      logOf({ tag: 'thrice' }, 20),
    ];
  });
  assert.deepEqual(logs, [
    '200 2; 500 3; 900 2; 1200 1; 1200 loop; 1400 2',
    '150 1; 250 0; 300 end, playing false',
    '150 4; 150 loop; 650 3',
    '100 1; 300 0; 400 1; 600 end, playing false',
  ]);
});

test('the shared ticker plays a sprite until it is destroyed, and unloading frees the pack', async () => {
  const found = await stage.evaluate(async ({ Assets, Ticker, PackedSprite }) => {
    const pack = await Assets.load('/made/tagged/pack.json');
    const listeners = Ticker.shared.count;
    const sprite = new PackedSprite({ pack, animationSpeed: 20, loop: false });
    await new Promise((done) => Object.assign(sprite, { onComplete: done }).play('back'));
    const last = sprite.currentFrame;
    sprite.play('back');
    const [first, page] = [sprite.currentFrame, pack.levels[0].pages[0]];
    const refusal = await (async () => sprite.play('fly'))().catch(String);
    sprite.destroy(true);
    await Assets.unload('/made/tagged/pack.json');
    return { last, first, refusal, listening: Ticker.shared.count - listeners, freed: page.destroyed };
  });
  const refusal = 'Error: The pack has no tag "fly"; it has bounce, back, thrice';
  assert.deepEqual(found, { last: 2, first: 0, refusal, listening: 0, freed: true });
});

test('a missing page is named', async () => {
  cpSync(path.join(made, 'tagged'), path.join(made, 'bad'), { recursive: true });
  rmSync(path.join(made, 'bad/page0.png'));
  const message = await stage.evaluate(({ Assets }) => Assets.load('/made/bad/pack.json').catch(String));
  assert.match(message, /bad\/page0\.png: the server answered 404/);
  visited.problems = visited.problems.filter((problem) => !problem.includes('404'));
});
