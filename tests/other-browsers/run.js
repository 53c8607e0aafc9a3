// Each page's main jobs in Firefox and WebKit: it draws, downloads, opens a file and copies.
// Usage: node tests/other-browsers/run.js [firefox] [webkit]
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { artifact, demos, scratch, stored } from '../support/native.js';
import { readPng } from '../support/pictures.js';
import { zipOf } from '../support/zip.js';
import { BROWSERS, startBrowser, until } from './desktop.js';

/** A file to open, and how the demo's state shows that it is open. */
const FILES = {
  crowd: [stored('sources/creature.glb'), ({ model }) => model === 'creature.glb'],
  grass: [stored('meadow.json'), ({ settings }) => settings.cloud_cover > 0.6],
  tiger: [stored('rig.json'), ({ rig }) => rig === 'wagger'],
  patch: [zipOf(stored('pack-cells'), path.join(scratch(), 'pack.zip')), ({ frames }) => frames === 3],
  parallax: [zipOf(stored('sources'), path.join(scratch(), 'map.zip')), ({ map }) => map.endsWith('map.tmx')],
};
const LIGHTER = { crowd: '&count=20', grass: '&blades=20000', tiger: '&no-grass' };

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(BROWSERS)) {
  await test(name, async (t) => {
    const browser = await startBrowser(name);
    t.after(browser.close);
    t.diagnostic(await browser.evaluate(() => navigator.userAgent));
    for (const demo of demos) {
      await t.test(demo, async () => {
        await browser.open(demo, `no-adapt&paused&time=2&msaa=0${LIGHTER[demo] ?? ''}`);
        const shot = await browser.download('Screenshot', `zoetrope-${demo}.png`);
        cpSync(shot, artifact(`${name}-${demo}.png`));
        assert.ok(new Set(new Uint32Array(readPng(shot).data.buffer)).size > 1000, 'the picture has many colours');

        await browser.click('classic');
        await browser.click('Copy link');
        await until('the link', async () => (await browser.settle()).notice.startsWith('Copied'));
        assert.match(browser.clipboard(), new RegExp(`/${demo}/\\?.*mode=classic`));

        const [file, isOpen] = FILES[demo];
        await browser.pick('Open…', file);
        await until('the file to open', async () => isOpen((await browser.settle()).demo));
        assert.equal((await browser.settle()).error, '');
        assert.deepEqual(await browser.evaluate(() => window.problems), []);
      });
    }
  });
}
