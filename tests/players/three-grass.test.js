// The Grass of players/three, against the grass demo's own blades and against three.js's own shadows and fog.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { nativePicture, root, scratch } from '../support/native.js';
import { asGuardedPhone, openStage } from './stage.js';

execFileSync(process.execPath, [path.join(root, 'scripts/pack-player.js'), 'three', '--no-types']);
const made = scratch();
const SETTINGS = {
  format: 'zoetrope-grass',
  version: 1,
  relief_m: 0,
  scroll_m_s: [0, 0],
  flowers: 0,
  plumes: 0,
  cloud_cover: 0,
  blades: 40_000,
};
writeFileSync(path.join(made, 'meadow.json'), JSON.stringify(SETTINGS));
const site = await launch({ '/made/': made });
const { visited, inPage } = await openStage(site, '', asGuardedPhone);
after(() => visited.close().finally(site.close));

/** Of one channel, over a box whose rows count as the picture's do. */
function meanOf({ width, data }, channel, [left, first, right, end] = [0, 0, width, width]) {
  let sum = 0;
  for (let y = first; y < end; y++) for (let x = left; x < right; x++) sum += data[4 * (y * width + x) + channel];
  return sum / 255 / (right - left) / (end - first);
}
const [LEFT, RIGHT] = [
  [20, 20, 100, 110],
  [156, 20, 236, 110],
];

test("it covers as much of each band of the view as the demo's blades do", async () => {
  const theirs = nativePicture('grass', [
    path.join(made, 'meadow.json'),
    '--overlay',
    'mask',
    '--size',
    '256x256',
    '--msaa',
    0,
  ]);
  const ours = await inPage(async ({ THREE, Grass, picture }) => {
    const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(0.75), 1, 0.1, 900);
    camera.position.set(0, 1.45 + 5 * Math.sin(0.1), 5 * Math.cos(0.1));
    camera.lookAt(0, 1.45, 0);
    return picture(camera, await Grass.load('/made/meadow.json'));
  });
  for (const top of [106, 156, 206]) {
    const [own, truth] = [meanOf(ours, 3, [0, 206 - top, 256, 256 - top]), meanOf(theirs, 0, [0, top, 256, top + 50])];
    assert.ok(Math.abs(own - truth) < 0.09, `from row ${top}: ${own} against ${truth}`);
  }
});

test("it follows the scene's lights, shadows and fog, and lies down where it is pushed", async () => {
  const shots = await inPage(async ({ THREE, Grass, renderer, readCanvas }, settings) => {
    const grass = await Grass.load({ ...settings, blades: 250_000, wind: 0 });
    const camera = new THREE.PerspectiveCamera(35, 1, 0.1, 99);
    camera.position.set(0, 2, 7);
    camera.lookAt(0, 0, 0);
    const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 4), { castShadow: true });
    sun.position.set(0, 9, 0.1);
    const roof = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(5, 0.1, 10)), { castShadow: true });
    roof.position.set(-2.5, 5, 0);
    const lamp = new THREE.PointLight(0xff0000, 20);
    lamp.position.set(1.5, 1.5, 1);
    const scene = new THREE.Scene().add(grass, new THREE.AmbientLight(0xffffff, 0.3));
    const shots = {};
    const shoot = (name, change) => {
      change();
      renderer.render(scene, camera);
      shots[name] = readCanvas();
    };
    renderer.shadowMap.enabled = true;
    shoot('dim', () => {});
    shoot('lamp', () => scene.add(lamp));
    shoot('shaded', () => scene.remove(lamp).add(sun, roof));
    shoot('foggy', () => (scene.fog = new THREE.Fog(0x0000ff, 0, 9)));
    renderer.shadowMap.enabled = false;
    camera.position.set(0, 0.5, 7);
    camera.lookAt(0, 0.5, 0);
    shoot('standing', () => {});
    shoot('trodden', () => [7, 4, 0, -4, -8].forEach((z) => grass.push({ x: 0, y: 0, z }, 5)));
    shoot('recovered', () => grass.update(5));
    grass.dispose();
    return shots;
  }, SETTINGS);
  assert.ok(meanOf(shots.lamp, 0, RIGHT) > 2 * meanOf(shots.dim, 0, RIGHT));
  assert.ok(meanOf(shots.shaded, 1, RIGHT) > 2.5 * meanOf(shots.dim, 1, RIGHT));
  assert.ok(meanOf(shots.shaded, 1, LEFT) < 1.3 * meanOf(shots.dim, 1, LEFT));
  assert.ok(meanOf(shots.foggy, 2) > 0.5 && meanOf(shots.shaded, 2) < 0.25);
  const aboveHorizon = (shot) => meanOf(shot, 3, [0, 140, 256, 170]);
  assert.ok(aboveHorizon(shots.trodden) < 0.3 * aboveHorizon(shots.standing));
  assert.ok(aboveHorizon(shots.recovered) > 0.85 * aboveHorizon(shots.standing));
});

test('it grows on top of a mesh, and not beyond it or over a hole', async () => {
  const { gap, shots } = await inPage(async ({ THREE, Grass, picture }, settings) => {
    const ring = new THREE.Mesh(new THREE.TorusGeometry(4, 2, 24, 48).rotateX(Math.PI / 2).scale(1, 0.3, 1));
    ring.position.set(100, 30, -50);
    const grass = await Grass.load({ ...settings, blades: 2e6, height_m: 0.15 }, ring);
    const raycaster = new THREE.Raycaster(undefined, new THREE.Vector3(0, -1, 0));
    let gap = 0;
    for (let i = 0; i < 50; i++) {
      raycaster.ray.origin.setFromCylindricalCoords(2.6 + i * 0.056, i, 9).add(ring.position);
      const { x, y, z } = raycaster.intersectObject(ring)[0].point;
      gap = Math.max(gap, Math.abs(grass.heightAt(x, z) - y));
    }
    const camera = new THREE.OrthographicCamera(-8, 8, 8, -8, 0, 99);
    camera.position.set(100, 50, -35);
    camera.lookAt(ring.position);
    return { gap, shots: [picture(camera, grass), picture(camera, ring)] };
  }, SETTINGS);
  assert.ok(gap < 0.01, `${gap}`);
  const count = (wanted) =>
    shots[0].data.filter((alpha, i) => i % 4 === 3 && wanted(alpha > 0, shots[1].data[i] > 0)).length;
  assert.ok(count((grass, ring) => grass && ring) > 0.4 * count((_, ring) => ring));
  assert.ok(count((grass, ring) => grass && !ring) < 0.04 * count((_, ring) => ring));
});

test('a file that is no meadow, or is newer, is refused by name', async () => {
  writeFileSync(path.join(made, 'new.json'), JSON.stringify({ ...SETTINGS, version: 9 }));
  const messages = await inPage(({ Grass }) =>
    Promise.all(['/made/new.json', {}].map((source) => Grass.load(source).catch(String))),
  );
  assert.match(messages[0], /new.json: is version 9/);
  assert.match(messages[1], /is not a Zoetrope meadow/);
});
