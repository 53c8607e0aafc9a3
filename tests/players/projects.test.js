// What a stranger gets: each package from `npm pack`, and each project from a page's save buttons.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { runGodot, withoutGodot } from '../support/godot.js';
import { artifact, root, runDemo, scratch, stored } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { startDisplay } from '../support/window.js';
import { unzip } from '../support/zip.js';

const made = scratch();
const site = await launch({ '/made/': made });
after(() => site.close());

const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd,
    encoding: 'utf8',
  });
/** Packs a player into `folder`, and returns the tarball's path there. */
const pack = (folder, name) =>
  `./${npm(folder, 'pack', '--foreground-scripts=false', path.join(root, 'players', name)).trim()}`;
const { devDependencies: versions } = JSON.parse(readFileSync(path.join(root, 'package.json')));

const PLAYERS = {
  three: { demo: 'crowd', engine: 'three', label: 'three.js', data: 'bake', section: ['Bake and export'] },
  pixi: { demo: 'patch', engine: 'pixi.js', label: 'PixiJS', data: 'pack', section: [] },
};

async function assertMoves(folder) {
  const visited = await site.visit(`/made/${folder}/`, { viewport: { width: 480, height: 320 } });
  await visited.page.waitForFunction(() => !document.body.textContent.includes('npm start'));
  const first = await visited.picture(artifact(`player-${folder}.png`));
  let changed = 0;
  for (let tries = 0; tries < 40 && changed < 0.002; tries++)
    changed = difference(first, await visited.picture()).share;
  await visited.close();
  assert.ok(changed >= 0.002, 'nothing moves');
}

for (const [name, { demo, engine, label, data, section }] of Object.entries(PLAYERS)) {
  test(`zoetrope-${name} installs from its tarball into an empty project, and plays`, async () => {
    const folder = path.join(made, `packed-${name}`);
    mkdirSync(folder);
    const tarball = pack(folder, name);
    writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }');
    npm(folder, 'install', tarball, `${engine}@${versions[engine]}`);

    const starter = path.join(root, `players/starters/${demo}-${name}`);
    const page = readFileSync(path.join(starter, 'index.html'), 'utf8');
    writeFileSync(path.join(folder, 'index.html'), page.replace('./zoetrope-', './node_modules/zoetrope-'));
    cpSync(path.join(starter, 'main.js'), path.join(folder, 'main.js'));
    cpSync(stored(data === 'bake' ? 'bake' : 'pack-cells'), path.join(folder, data), { recursive: true });
    await assertMoves(`packed-${name}`);
  });

  const saved = {};
  test(`"Save for ${label}" gives a project that runs, and that the page opens again`, async () => {
    const page = await site.open(demo);
    await page.click(...section);
    saved.godot = await page.download('Save for Godot');
    const { file } = await page.download(`Save for ${label}`);
    assert.equal((await page.drop(file)).error, '');
    await page.close();
    runDemo(demo, [saved.godot.file, '--size', '16x16', '--screenshot', path.join(scratch(), 'frame.png')]);

    const folder = unzip(file, path.join(made, `saved-${name}`));
    assert.equal(JSON.parse(readFileSync(path.join(folder, 'package.json'))).dependencies[engine], versions[engine]);
    npm(folder, 'install', '--omit=dev');
    await assertMoves(`saved-${name}`);
  });

  test(
    `${demo}'s "Save for Godot" gives a project that runs, with the editor or without`,
    { skip: withoutGodot },
    async (t) => {
      const display = await startDisplay();
      t.after(() => display.close());
      const folder = unzip(saved.godot.file, scratch());
      function film() {
        const frames = scratch();
        runGodot(folder, ['--write-movie', `${frames}/f.png`, '--fixed-fps', '10', '--quit-after', '4'], display.env);
        const names = readdirSync(frames).filter((file) => file.endsWith('.png'));
        cpSync(path.join(frames, names.at(-1)), artifact(`player-saved-godot-${demo}.png`));
        return names.map((file) => readPng(path.join(frames, file)));
      }
      const raw = film();
      assert.ok(difference(raw[1], raw[3]).share > 0.002, 'nothing moves');
      runGodot(folder, ['--import']);
      assert.ok(readdirSync(path.join(folder, data)).includes(`${data}.res`));
      assert.equal(difference(raw[3], film()[3]).largest, 0);
    },
  );
}

test('the grass page\'s "Save for three.js" gives a project that runs', async () => {
  const page = await site.open('grass', 'blades=20000&msaa=0', { viewport: { width: 900, height: 1000 } });
  const { file } = await page.download('Save for three.js');
  await page.close();
  npm(unzip(file, path.join(made, 'saved-grass')), 'install', '--omit=dev');
  await assertMoves('saved-grass');
});

test('both tarballs pass strict TypeScript, and play once Vite has built them', async () => {
  const folder = path.join(made, 'vite');
  cpSync(path.join(root, 'tests/players/vite'), folder, { recursive: true });
  cpSync(stored('../v2/bake'), path.join(folder, 'public/bake'), { recursive: true });
  cpSync(stored('pack-cells'), path.join(folder, 'public/pack'), { recursive: true });
  cpSync(stored('meadow.json'), path.join(folder, 'public/meadow.json'));
  const tarballs = Object.keys(PLAYERS).map((name) => pack(folder, name));
  npm(
    folder,
    'install',
    ...tarballs,
    ...['three', '@types/three', 'pixi.js', 'typescript'].map((name) => `${name}@${versions[name]}`),
  );
  execFileSync('npm', ['run', 'build'], { cwd: folder, stdio: 'inherit' });
  const visited = await site.visit('/made/vite/dist/');
  const covered = await (
    await visited.page.waitForFunction(() => document.title.includes(',') && document.title)
  ).jsonValue();
  await visited.close();
  for (const pixels of covered.split(',')) assert.ok(Number(pixels) > 20, covered);
});
