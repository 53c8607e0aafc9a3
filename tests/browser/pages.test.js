// What every demo's page must do.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { launch, siteFolder } from '../support/browser.js';
import { artifact, demos, nativePicture, root, scratch, stored } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';

const site = await launch();
after(site.close);

/** Files to drop, and how the demo's state shows that they are open. */
const DROPS = {
  crowd: [['sources/creature.glb'], ({ model }) => model === 'creature.glb'],
  grass: [['meadow.json'], ({ settings }) => settings.cloud_cover > 0.6],
  tiger: [['rig.json'], ({ rig }) => rig === 'wagger'],
  patch: [['sources/frames'], ({ width, frames }) => width === 40 && frames === 3],
  parallax: [['sources/map.tmx', 'sources/frames/f1.png'], ({ map }) => map === 'map.tmx'],
};
const LIGHTER = { crowd: '&count=20', grass: '&blades=10000', tiger: '&no-grass' };
const hostile = path.join(scratch(), '<b>%s.png');
writeFileSync(hostile, 'no picture');

for (const demo of demos) {
  test(`${demo} is within its download budget`, (t) => {
    const folder = path.join(siteFolder, demo);
    const zipped = (files) => files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
    const files = [siteFolder, folder].flatMap((place) =>
      readdirSync(place, { recursive: place === folder }).map((name) => path.join(place, name)),
    );
    const code = zipped(files.filter((file) => /\.(js|wasm)$/.test(file)));
    const assets = zipped(files.filter((file) => file.startsWith(folder) && /\.(?!js$|wasm$)\w+$/.test(file)));
    t.diagnostic(`${demo}: ${code} bytes of code, ${assets} of assets`);
    assert.ok(code > 100_000 && code <= 1_200_000 && assets <= 1_500_000);
  });

  test(`${demo} draws the native picture at pixel ratio 2, and gets a lost context back by itself`, async () => {
    const page = await site.open(demo, 'time=2&paused&no-ui&msaa=0', {
      viewport: { width: 200, height: 120 },
      deviceScaleFactor: 2,
    });
    const picture = await page.picture(artifact(`${demo}-page.png`));
    const { mean } = difference(picture, nativePicture(demo, ['--time', 2, '--msaa', 0, '--size', '400x240']));
    assert.ok(mean < 2.5, `the channels differ by ${mean}`);
    await page.loseContext();
    assert.equal(difference(picture, await page.picture()).largest, 0);
    await page.close();
  });

  test(`${demo} on a phone: touch, a download, the sheet, a dropped file and a name that stays text`, async () => {
    const phone = { viewport: { width: 340, height: 560 }, hasTouch: true };
    const page = await site.open(demo, `paused&msaa=0${LIGHTER[demo] ?? ''}`, phone);
    const before = await page.picture();
    await page.touch([[90, 300]], [[170, 300]], [[250, 300]]);
    assert.ok(difference(before, await page.picture()).share > 0.01, 'a swipe changes the picture');
    await page.touch([await page.locate('Show the panel')]);
    assert.equal((await page.touch([await page.locate('classic')])).mode, 'classic');
    await page.picture(artifact(`${demo}-phone.png`));
    const shot = await page.downloadScreenshot();
    assert.deepEqual([shot.name, readPng(shot.contents).width], [`zoetrope-${demo}.png`, 340]);
    await page.touch([await page.locate('Fold the panel')]);

    await page.page.tap('#open-about');
    await page.page.waitForFunction(
      () => document.querySelector('#shader .comment') && document.querySelector('#about img').naturalWidth,
    );
    const shader = path.join(root, 'shaders', await page.page.inputValue('#shader-choice'));
    assert.equal(await page.page.textContent('#shader'), readFileSync(shader, 'utf8'));
    assert.match(await page.page.textContent('#controls'), /Next mode/);
    assert.match(await page.page.getAttribute('#link', 'href'), new RegExp(`/site/${demo}/\\?.*mode=classic`));
    assert.ok(await page.page.$eval('#about', (sheet) => sheet.scrollWidth <= sheet.clientWidth));
    await page.page.tap('#about form button');

    const [files, isOpen] = DROPS[demo];
    const opened = await page.drop(...files.map(stored));
    assert.ok(opened.error === '' && isOpen(opened.demo), JSON.stringify(opened));
    const refused = await page.drop(hostile);
    assert.ok(refused.error.startsWith('<b>%s.png: ') && isOpen(refused.demo), refused.error);
    assert.equal(await page.page.locator('b').count(), 0);
    await page.close();
  });
}
