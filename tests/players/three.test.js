// players/three, against three.js's own skinning of the same models.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { root, runDemo, scratch, stored } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { zipOf } from '../support/zip.js';
import {
  bakeInto,
  colorGap,
  leastOverlap,
  MODELS,
  MOMENTS,
  momentsOf,
  overlap,
  SIMULATED_FRAMES,
  simulationInto,
  SIMULATIONS,
} from './cases.js';
import { asGuardedPhone, openStage } from './stage.js';

const made = scratch();
for (const name of Object.keys(MODELS)) if (!MODELS[name].skip) bakeInto(made, name);
const site = await launch({ '/made/': made });
const { visited, inPage } = await openStage(site, '', asGuardedPhone);
after(() => visited.close().finally(site.close));

for (const [name, model] of Object.entries(MODELS)) {
  test(`${name} looks as three.js skins it, between steps and in crossfades`, { skip: model.skip }, async (t) => {
    for (const moment of momentsOf(model)) {
      const [ours, theirs] = await inPage(
        async ({ posedPair, picture }, args) => {
          const { crowd, source, camera } = await posedPair(...args);
          return [picture(camera, crowd), picture(camera, source)];
        },
        [name, model, moment],
      );
      const [shared, gap] = [overlap(ours, theirs), colorGap(ours, theirs)];
      t.diagnostic(`overlap ${shared.toFixed(4)}, colour ${gap.toFixed(1)}`);
      assert.ok(shared >= leastOverlap(model, moment), `${JSON.stringify(moment)}: overlap ${shared}`);
      assert.ok(gap < 6, `${JSON.stringify(moment)}: colour ${gap}`);
    }
  });
}

for (const name of ['tiger-bones', 'tiger-vertices']) {
  test(`${name}: a prop, a joint's matrix and a ray agree with three.js's, in a crossfade`, async () => {
    const { pictures, jointGap, rays, bare } = await inPage(
      async ({ THREE, posedPair, picture }, args) => {
        const { crowd, character, source, camera } = await posedPair(...args);
        const { radius } = character.playing.clip.sphere;
        const prop = new THREE.Mesh(
          new THREE.BoxGeometry(0.2, 0.9, 0.3),
          new THREE.MeshLambertMaterial({ color: 'blue' }),
        );
        prop.scale.setScalar(radius);
        prop.position.set(0.25 * radius, 0.2 * radius, 0);
        const bare = picture(camera, crowd);
        crowd.addProp('right_forearm', prop);
        const joint = source.getObjectByName('right_forearm').add(prop);
        const pictures = [picture(camera, crowd), picture(camera, source)];

        const { elements } = character.getJointMatrix('right_forearm');
        const jointGap = Math.max(...elements.map((value, i) => Math.abs(value - joint.matrixWorld.elements[i])));
        const raycaster = new THREE.Raycaster();
        const rays = Array.from({ length: 144 }, (_, i) => {
          raycaster.setFromCamera({ x: (i % 12) / 8 - 0.7, y: Math.floor(i / 12) / 8 - 0.7 }, camera);
          return [crowd, source].map((object) => (raycaster.intersectObject(object)[0]?.distance ?? 0) / radius);
        });
        return { pictures, jointGap, rays, bare };
      },
      [name, MODELS[name], MOMENTS[2]],
    );
    assert.ok(overlap(...pictures) >= 0.98 && colorGap(...pictures) < 6);
    assert.ok(difference(pictures[0], bare).share > 0.02, 'the prop shows');
    assert.ok(jointGap < 0.02, `${jointGap}`);
    assert.ok(rays.filter(([, theirs]) => theirs > 0).length > 30);
    assert.ok(rays.filter(([ours, theirs]) => Math.abs(ours - theirs) > 0.03).length <= 3);
  });
}

for (const name of Object.keys(SIMULATIONS)) {
  test(`${name} covers what its frames do, and holds the last`, async () => {
    const pairs = await inPage(
      async ({ THREE, Crowd, loadBake, cameraOn, picture }, [name, frames, triangles]) => {
        const crowd = Object.assign(new Crowd(await loadBake(`/made/${name}/`)), { pixelError: 0 });
        const camera = cameraOn(crowd.bake.clips[0].sphere);
        const raycaster = new THREE.Raycaster();
        raycaster.setFromCamera({ x: 0.01, y: -0.05 }, camera);
        crowd.spawn();
        return frames.map((frame, i) => {
          crowd.update(frame === frames.at(-1) ? 99 : (frame - (frames[i - 1] ?? 0)) / 24);
          const geometry = new THREE.BufferGeometry().setAttribute(
            'position',
            new THREE.Float32BufferAttribute(triangles[i], 3),
          );
          const source = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
          return [crowd, source].map((object) => ({
            ...picture(camera, object),
            hit: raycaster.intersectObject(object)[0]?.distance ?? 0,
          }));
        });
      },
      [name, SIMULATED_FRAMES, simulationInto(made, name)],
    );
    for (const [ours, theirs] of pairs) {
      assert.ok(overlap(ours, theirs) > 0.98, `${overlap(ours, theirs)}`);
      assert.ok(Math.abs(ours.hit - theirs.hit) <= 0.02 * theirs.hit);
    }
  });
}

test('a character casts the shadow that three.js gives its source, even from out of view', async () => {
  for (const kind of ['DirectionalLight', 'PointLight']) {
    const [ours, theirs] = await inPage(
      async ({ THREE, posedPair, picture, renderer }, [kind, ...args]) => {
        const { crowd, character, source } = await posedPair(...args);
        const { radius } = character.playing.clip.sphere;
        renderer.shadowMap.enabled = true;
        const light = Object.assign(new THREE[kind](), { castShadow: true });
        light.position.set(0, (kind === 'PointLight' ? 8 : 3) * radius, 0.01);
        light.shadow.mapSize.set(1024, 1024);
        const floor = new THREE.Mesh(new THREE.PlaneGeometry(99, 99).rotateX(-Math.PI / 2), new THREE.ShadowMaterial());
        floor.position.y = -4 * radius;
        floor.receiveShadow = true;
        const camera = new THREE.OrthographicCamera(-1.6 * radius, 1.6 * radius, 1.6 * radius, -1.6 * radius, 0, 9);
        camera.position.y = -3 * radius;
        camera.rotation.x = -Math.PI / 2;
        for (const object of [crowd, source]) object.traverse((each) => (each.castShadow = true));
        const pictures = [crowd, source].map((object) => picture(camera, object, light, floor));
        renderer.shadowMap.enabled = false;
        return pictures;
      },
      [kind, 'tiger-bones', MODELS['tiger-bones'], MOMENTS[1]],
    );
    assert.ok(overlap(ours, theirs) > 0.97, `${kind}: ${overlap(ours, theirs)}`);
  }
});

for (const name of ['tiger-bones', 'tiger-vertices', 'knight-bones']) {
  test(`${name}: culling changes no pixel, and LODs few`, { skip: MODELS[name].skip }, async () => {
    const [whole, culled, coarse] = await inPage(async ({ Crowd, loadBake, cameraOn, picture, renderer }, name) => {
      const crowd = new Crowd(await loadBake(`/made/${name}`));
      const { sphere } = crowd.bake.clips[0];
      crowd.position.x = sphere.radius;
      crowd.rotation.y = 0.3;
      crowd.scale.setScalar(0.25);
      for (let i = 0; i < 144; i++) {
        const position = {
          x: ((i % 12) - 7) * 2.5 * sphere.radius,
          y: 0,
          z: (Math.floor(i / 12) - 7) * 2.5 * sphere.radius,
        };
        crowd.spawn({ position, heading: i, time: 0.3 * i, scale: 1 + (i % 3) / 4 });
      }
      const camera = cameraOn(sphere, 7);
      return [{ frustumCulled: false, pixelError: 0 }, { frustumCulled: true }, { pixelError: 1 }].map((settings) => ({
        ...picture(camera, Object.assign(crowd, settings)),
        triangles: renderer.info.render.triangles,
      }));
    }, name);
    assert.ok(difference(whole, culled).share < 0.001);
    assert.ok(culled.triangles < 0.8 * whole.triangles);
    assert.ok(coarse.triangles < 0.5 * culled.triangles, `${coarse.triangles} of ${culled.triangles}`);
    assert.ok(overlap(coarse, culled) > 0.9, `${overlap(coarse, culled)}`);
    assert.ok(colorGap(coarse, culled) < 16, `${colorGap(coarse, culled)}`);
  });
}

test('after any spawns, moves, plays and despawns, the picture is that of a new crowd of those that are left', async () => {
  const [churned, fresh] = await inPage(async ({ THREE, Crowd, loadBake, cameraOn, picture }) => {
    const bake = await loadBake('/made/tiger-bones/');
    const [crowd, again] = [new Crowd(bake), new Crowd(bake)];
    const { sphere } = bake.clips[0];
    const camera = cameraOn(sphere, 14);
    const random = () => THREE.MathUtils.seededRandom();
    THREE.MathUtils.seededRandom(7);
    const any = (list) => list[Math.floor(random() * list.length)];
    for (let step = 0; step < 200; step++) {
      const character = step % 2 === 0 ? crowd.spawn({ color: 0xffffff * random() }) : any([...crowd.characters]);
      character.position.set(random() - 0.5, 0, random() - 0.5).multiplyScalar(9 * sphere.radius);
      character.play(any(bake.clips).name, { speed: 2 * random() - 0.5 });
      if (step % 5 === 4) crowd.despawn(character);
      crowd.update(random() / 10);
      if (step % 25 === 0) picture(camera, crowd);
    }
    for (const { position, color, playing } of crowd.characters)
      again.spawn({ position, color, clip: playing.clip.name, time: playing.time });
    picture(camera, again);
    return [picture(camera, crowd), picture(camera, again)];
  });
  assert.equal(overlap(churned, fresh), 1);
  assert.ok(difference(churned, fresh).share < 0.0002); // Where two coincide, the order of drawing decides.
});

test('a clip loops, or finishes once and holds; a name that is not there lists those that are', async () => {
  const { events, held, picked, refusal } = await inPage(async ({ THREE, Crowd, loadBake, cameraOn }) => {
    const crowd = new Crowd(await loadBake('/made/tiger-bones/bake.json'));
    const { duration, sphere } = crowd.bake.getClip('run');
    const [looping, once] = [crowd.spawn({ clip: 'run' }), crowd.spawn({ clip: 'run', once: true, speed: 0.5 })];
    const events = [];
    let step = 0;
    for (const type of ['loop', 'finished'])
      crowd.addEventListener(type, ({ character, clip }) => events.push([step, type, clip, character === once]));
    for (step = 1; step <= 11; step++) {
      looping.play('run');
      crowd.update(0.3 * duration);
    }
    const [camera, raycaster] = [cameraOn(sphere, 9), new THREE.Raycaster()];
    raycaster.setFromCamera({ x: 0, y: 0 }, camera);
    once.position.copy(camera.position).sub(sphere.center).multiplyScalar(0.5);
    const refusal = await (async () => once.play('fly'))().catch(String);
    return { events, held: once.playing.time / duration, picked: crowd.pick(raycaster) === once, refusal };
  });
  assert.deepEqual(events.slice(0, 3), [
    [4, 'loop', 'run', false],
    [7, 'loop', 'run', false],
    [7, 'finished', 'run', true],
  ]);
  assert.deepEqual([events.length, held, picked], [4, 1, true]);
  assert.match(refusal, /no clip "fly"; it has seated, run/);
});

test("a zip, a file and the last release's bakes draw as a new bake's folder does", async () => {
  runDemo('crowd', [stored('sources/creature.glb'), '--bake', path.join(made, 'nest/creature')]);
  zipOf(path.join(made, 'nest'), path.join(made, 'creature.zip'));
  const [folder, ...others] = await inPage(async ({ Crowd, loadBake, cameraOn, picture }) => {
    const file = new File([await (await fetch('/made/creature.zip')).blob()], 'dropped.zip');
    const kept = ['v1', 'v2'].map((version) => `/project/tests/formats/${version}/bake/`);
    const bakes = await Promise.all(['/made/nest/creature', '/made/creature.zip', file, ...kept].map(loadBake));
    return bakes.map((bake) => {
      const crowd = new Crowd(bake);
      crowd.spawn({ clip: 'wag', time: 0.2 });
      return picture(cameraOn(bakes[0].clips[0].sphere), crowd);
    });
  });
  for (const other of others) assert.ok(overlap(folder, other) > 0.98);
});

test('a damaged bake is refused with its file and the cause', async () => {
  const edit = (change) => (file) =>
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file)), ...change }));
  const faults = [
    ['tiger-bones', 'bake.json', edit({ version: 4 }), /is version 4, and this player reads up to 3/],
    ['tiger-bones', 'bake.json', edit({ format: 'other' }), /is not a Zoetrope bake/],
    ['tiger-bones', 'bones.bin', (file) => truncateSync(file, 64), /has 64 bytes, and the clips need/],
    ['tiger-bones', 'mesh.glb', rmSync, /the server answered 404/],
    [
      'tiger-vertices',
      'clip1_normals.png',
      (file) => cpSync(path.join(root, 'tests/formats/v1/bake/clip0_normals.png'), file),
      /pixels, and its clip needs/,
    ],
  ];
  for (const [number, [name, file, damage, cause]] of faults.entries()) {
    cpSync(path.join(made, name), path.join(made, `bad${number}`), { recursive: true });
    damage(path.join(made, `bad${number}`, file));
    const message = await inPage(({ loadBake }, folder) => loadBake(folder).catch(String), `/made/bad${number}/`);
    assert.ok(message.includes(`bad${number}/${file}: `), message);
    assert.match(message, cause);
  }
  visited.problems = visited.problems.filter((problem) => !problem.includes('404'));
});
