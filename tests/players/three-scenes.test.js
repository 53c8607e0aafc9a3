// players/three among what ordinary projects have: mirrors, passes, teams, outfits and WebGPURenderer.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, describe, test } from 'node:test';

import { PNG } from 'pngjs';

import { decodePng } from '../../players/three/src/png.js';
import { launch } from '../support/browser.js';
import { nativePicture, runDemo, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cloth, objOf, writeCache } from '../support/simulations.js';
import { bakeInto, colorGap, leastOverlap, MODELS, MOMENTS, overlap } from './cases.js';
import { asGuardedPhone, openStage } from './stage.js';

const made = scratch();
const NAMES = ['tiger-bones', 'tiger-vertices', 'bat-bones'];
for (const name of NAMES) bakeInto(made, name);
const TIGER = MODELS['tiger-bones'];
const bakeTiger = (name, ...args) =>
  runDemo('crowd', [TIGER.source, '--clips', 'run', ...args, '--bake', path.join(made, name)]);
const ROLES = ['--outfit', 'whole=head', '--outfit', 'headless=', '--team-parts', 'chest'];
bakeTiger('dressed', ...ROLES);
bakeTiger('headless', '--hide', 'head');
const site = await launch({ '/made/': made }, { webgpu: true });
after(site.close);

const blueShare = ({ data }) =>
  data.filter((blue, i) => i % 4 === 2 && blue > 20 && blue > 3 * data[i - 2]).length / (data.length / 4);

test('a PNG of any colour type and filter is read as pngjs reads it', () => {
  for (const [colorType, filterType] of [0, 2, 4, 6].flatMap((type) =>
    [0, 1, 2, 3, 4].map((filter) => [type, filter]),
  )) {
    const picture = new PNG({ width: 13, height: 7 });
    picture.data = picture.data.map((_, i) => (i % 4 === 3 ? 255 : (i * i * 37) % 251));
    const file = PNG.sync.write(picture, { colorType, filterType });
    const { rgb } = decodePng(new Uint8Array(file).buffer);
    assert.deepEqual([...rgb], [...PNG.sync.read(file).data.filter((_, i) => i % 4 < 3)]);
  }
});

test('a bake keeps its teams and outfits when it is opened and written again', () => {
  runDemo('crowd', [path.join(made, 'dressed'), '--bake', path.join(made, 'again')]);
  const look = ['--count', 9, '--clip', 'run', '--no-backdrop', '--no-impostors', '--size', '320x200'];
  const [source, reopened] = [[TIGER.source, '--clips', 'run', ...ROLES], [path.join(made, 'again')]].map((input) =>
    nativePicture('crowd', [...input, ...look]),
  );
  assert.ok(Math.abs(blueShare(reopened) / blueShare(source) - 1) < 0.2, `${[source, reopened].map(blueShare)}`);
  assert.ok(difference(source, reopened, 40).share < 0.01);
});

describe('WebGLRenderer', async () => {
  const { visited, inPage } = await openStage(site, '', asGuardedPhone);
  after(() => visited.close());

  test('a mirror that is drawn first leaves the crowd as it is, and shows those behind the camera', async () => {
    const [ours, theirs] = await inPage(
      async ({ THREE, posedPair, picture }, args) => {
        const { Reflector } = await import('three/addons/objects/Reflector.js');
        const [{ crowd, source, camera }, behind] = [await posedPair(...args), await posedPair(...args)];
        const place = camera.position.clone().multiplyScalar(1.2).add({ x: -1.5, y: 0, z: 1.5 });
        crowd.spawn({ position: place, clip: 'seated', time: args[2].before });
        behind.source.position.copy(place);
        const mirror = new Reflector(new THREE.PlaneGeometry(9, 9));
        mirror.position.copy(camera.position).multiplyScalar(-0.4);
        mirror.lookAt(camera.position);
        mirror.renderOrder = -1;
        return [picture(camera, mirror, crowd), picture(camera, mirror, source, behind.source)];
      },
      ['tiger-bones', TIGER, MOMENTS[0]],
    );
    assert.ok(difference(ours, theirs, 40).share < 0.01, `${difference(ours, theirs, 40).share}`);
  });

  for (const name of NAMES.slice(0, 2)) {
    test(`${name}: outline and pixelation passes draw what they do of three.js's own skinning`, async () => {
      const pairs = await inPage(
        async ({ THREE, posedPair, litScene, readCanvas, renderer, SIDE }, args) => {
          const [{ EffectComposer }, { RenderPass }, { OutlinePass }, { RenderPixelatedPass }, { OutputPass }] =
            await Promise.all(
              ['EffectComposer', 'RenderPass', 'OutlinePass', 'RenderPixelatedPass', 'OutputPass'].map(
                (pass) => import(`three/addons/postprocessing/${pass}.js`),
              ),
            );
          const { crowd, source, camera } = await posedPair(...args);
          const kinds = [
            (scene, object) => [
              new RenderPass(scene, camera),
              new OutlinePass(new THREE.Vector2(SIDE, SIDE), scene, camera, [object]),
            ],
            (scene) => [new RenderPixelatedPass(4, scene, camera, { normalEdgeStrength: 2 })],
          ];
          return kinds.map((passesOf) =>
            [crowd, source].map((object) => {
              const composer = new EffectComposer(renderer);
              for (const pass of [...passesOf(litScene(object), object), new OutputPass()]) composer.addPass(pass);
              composer.render();
              return readCanvas();
            }),
          );
        },
        [name, MODELS[name], MOMENTS[3]],
      );
      for (const pair of pairs) assert.ok(difference(...pair, 40).share < 0.01, `${difference(...pair, 40).share}`);
    });
  }

  test('a change to a material shows in a crowd that has been drawn', async () => {
    const [before, blue, dark] = await inPage(async ({ THREE, Crowd, loadBake, cameraOn, picture }) => {
      const material = new THREE.MeshLambertMaterial();
      const crowd = new Crowd(await loadBake('/made/tiger-bones/'), { material: () => material });
      const camera = cameraOn(crowd.spawn().playing.clip.sphere);
      const map = Object.assign(new THREE.DataTexture(new Uint8Array([0, 0, 0, 255]), 1, 1), { needsUpdate: true });
      return [
        {},
        { emissive: new THREE.Color('blue'), color: new THREE.Color(0) },
        { emissiveMap: map, needsUpdate: true },
      ].map((change) => {
        Object.assign(material, change);
        return picture(camera, crowd);
      });
    });
    assert.deepEqual([blueShare(before) < 0.01, blueShare(blue) > 0.1, blueShare(dark)], [true, true, 0]);
  });

  test('near and far, an outfit is drawn as a bake of its meshes is, and only team parts take a colour', async () => {
    for (const pixelError of [0, 6]) {
      const [whole, team, headless, truth] = await inPage(
        async ({ THREE, Crowd, loadBake, cameraOn, picture }, pixelError) => {
          const [crowd, other] = await Promise.all(
            ['dressed', 'headless'].map(async (name) =>
              Object.assign(new Crowd(await loadBake(`/made/${name}/`)), { pixelError }),
            ),
          );
          const character = crowd.spawn({ outfit: 'whole' });
          const camera = cameraOn(character.playing.clip.sphere);
          other.spawn();
          const changes = [
            () => {},
            () => (character.teamColor = new THREE.Color('blue')),
            () => (character.wear('headless').teamColor = null),
          ];
          return [...changes.map((change) => (change(), picture(camera, crowd))), picture(camera, other)];
        },
        pixelError,
      );
      assert.ok(overlap(headless, truth) > (pixelError ? 0.88 : 0.995) && overlap(whole, truth) < 0.85);
      assert.ok(blueShare(team) > blueShare(whole) + 0.005 && blueShare(team) < 0.05, `${blueShare(team)}`);
    }
  });

  test('an event comes once in each turn of its clip, forward and backward', async () => {
    const counts = await inPage(async ({ Crowd, loadBake }) => {
      const crowd = new Crowd(await loadBake('/made/tiger-bones/'));
      const { duration } = crowd.bake.getClip('run');
      for (const [name, share] of Object.entries({ start: 0, step: 0.6 }))
        crowd.addEvent('run', share * duration, name);
      const characters = [{}, { speed: -1 }, { once: true }, { clip: 'seated' }].map((options) =>
        crowd.spawn({ clip: 'run', ...options }),
      );
      const counts = characters.map(() => ({ start: 0, step: 0 }));
      crowd.addEventListener('event', ({ character, name }) => counts[characters.indexOf(character)][name]++);
      for (let step = 0; step < 32; step++) crowd.update(0.11 * duration);
      return counts.map(Object.values);
    });
    assert.deepEqual(counts, [
      [4, 3],
      [4, 4],
      [1, 1],
      [0, 0],
    ]);
  });

  test('a bake of more texels than one layer holds plays to its end', async () => {
    const flag = cloth(130, 130, 6.3);
    const [, cache] = writeCache(path.join(scratch(), 'large.pc2'), flag, 130);
    runDemo('crowd', [cache, '--bake', path.join(made, 'large')]);
    writeFileSync(path.join(made, 'last.obj'), objOf(flag(129)));
    const [ours, theirs] = await inPage(async ({ THREE, Crowd, loadBake, cameraOn, picture }) => {
      const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
      const crowd = Object.assign(new Crowd(await loadBake('/made/large/')), { pixelError: 0 });
      const camera = cameraOn(crowd.spawn({ time: 99 }).playing.clip.sphere);
      const source = await new OBJLoader().loadAsync('/made/last.obj');
      source.children[0].material.side = THREE.DoubleSide;
      return [picture(camera, crowd), picture(camera, source)];
    });
    assert.ok(overlap(ours, theirs) > 0.995);
  });
});

for (const backend of ['webgl', 'webgpu']) {
  test(`WebGPURenderer, on its ${backend} back end, poses and colours a crowd as it does its source`, async (t) => {
    const { visited, inPage } = await openStage(site, `webgpu.html?${backend}`);
    if (backend === 'webgpu' && !(await inPage(({ renderer }) => Boolean(renderer.backend.isWebGPUBackend))))
      return t.skip('this Chromium has no WebGPU');
    for (const [name, moment] of NAMES.flatMap((name) => [MOMENTS[0], MOMENTS[2]].map((moment) => [name, moment]))) {
      const [ours, theirs] = await inPage(
        async ({ posedPair, nodePicture }, args) => {
          const { crowd, source, camera } = await posedPair(...args);
          return [await nodePicture(camera, crowd), await nodePicture(camera, source)];
        },
        [name, MODELS[name], moment],
      );
      assert.ok(overlap(ours, theirs) >= leastOverlap(MODELS[name], moment), `${name}: ${overlap(ours, theirs)}`);
      assert.ok(colorGap(ours, theirs) < 6, `${name}: ${colorGap(ours, theirs)}`);
    }
    const { teams, shadows } = await inPage(
      async ({ THREE, Crowd, loadBake, posedPair, nodePicture, renderer }, args) => {
        const { crowd, source, camera } = await posedPair(...args);
        const dressed = new Crowd(await loadBake('/made/dressed/'));
        const teams = [];
        for (const teamColor of [undefined, 'blue', 'blue']) {
          dressed.characters.clear();
          for (let i = 0; i <= 2 * teams.length; i++) dressed.spawn({ teamColor });
          teams.push(await nodePicture(camera, dressed));
        }
        renderer.shadowMap.enabled = true;
        const light = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
        light.position.set(0, 4, 0.01);
        const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2), new THREE.ShadowMaterial());
        Object.assign(floor, { receiveShadow: true }).position.y = -4;
        const above = new THREE.OrthographicCamera(-2, 2, 2, -2, 0, 9);
        above.position.y = -3;
        above.rotation.x = -Math.PI / 2;
        const shadows = [];
        for (const object of [crowd, source]) {
          object.traverse((each) => (each.castShadow = true));
          shadows.push(await nodePicture(above, object, light, floor));
        }
        return { teams, shadows };
      },
      ['tiger-bones', TIGER, MOMENTS[1]],
    );
    assert.ok(blueShare(teams[2]) > blueShare(teams[0]) + 0.005);
    assert.ok(overlap(...shadows) > 0.93, `${overlap(...shadows)}`);
    await visited.close();
  });
}
