// The tiger's editor keeps unsaved work, whatever its user does next.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { artifact, stored } from '../support/native.js';

const site = await launch();
after(site.close);
const COARSE = { deviceScaleFactor: 0.5, viewport: { width: 800, height: 700 } };
const QUICK = 'no-adapt&no-grass&msaa=0&paused';

/** Each edit here adds a key, so the number of keys tells the versions apart. */
const keys = ({ demo }) => demo.key_times.length;
const drafts = ({ controls }) => Object.keys(controls).filter((name) => name.startsWith('Draft ')).length;

async function openChick() {
  const page = await site.open('tiger', `${QUICK}&creature=chick`, COARSE);
  return [page, keys(await page.state())];
}

test('Undo after a reload loses nothing, and neither does Revert', async () => {
  const [page, original] = await openChick();
  await page.press('k');
  await page.reload();
  assert.equal(keys(await page.press('Control+z')), original + 1);
  assert.equal(keys(await page.reload()), original + 1);

  assert.equal(keys(await page.click('Revert')), original);
  assert.equal(keys(await page.reload()), original);
  assert.equal(keys(await page.click('Draft 1')), original + 1);
  await page.close();
});

test('a Save may have been cancelled, so the draft stays, and follows later edits', async () => {
  const [page, original] = await openChick();
  await page.press('k');
  const saved = await page.download('Save');
  assert.equal(keys(await page.reload()), original + 1);

  await page.download('Save');
  await page.press('k');
  assert.equal(keys(await page.click('Creature', 'Chick')), original + 2);
  assert.equal(keys(await page.reload(`?${QUICK}&creature=chick`)), original + 2);
  assert.equal(keys(await page.drop(saved.file)), original + 2, 'the saved file opens with the work done since');
  assert.equal(keys(await page.click('Revert')), original + 1);
  await page.close();
});

test('two tabs each keep their own work, and see both drafts', async () => {
  const [first, original] = await openChick();
  await first.press('k');
  const second = await first.openTab(first.page.url());
  await second.press('k');
  await second.press('k');
  await first.page.bringToFront();
  assert.equal(drafts(await first.press('k')), 3, 'what the second tab went on from stays too');
  assert.equal(keys(await first.reload()), original + 2);
  await second.page.bringToFront();
  assert.equal(keys(await second.reload()), original + 3);

  assert.equal(keys(await second.click('Draft 1')), original + 2);
  await second.picture(artifact('tiger-drafts.png'));
  assert.equal(drafts(await second.click('Discard 2')), 3, 'it asks first');
  assert.equal(drafts(await second.click('Discard 2')), 2);
  await first.close();
});

test('a link to the tiger opens the tiger, and mentions the unsaved chick', async () => {
  const page = await site.open('tiger', QUICK, COARSE);
  const link = await page.copyLink();
  await page.click('Creature', 'Chick');
  const edited = keys(await page.press('k'));
  for (const address of [link, `?${QUICK}&seed=2`]) {
    const { demo, notice } = await page.reload(address);
    assert.equal(demo.rig, 'tiger');
    assert.match(notice, /unsaved work on chick\.json/);
  }
  assert.equal(keys(await page.click('Draft 1')), edited);
  await page.close();
});

test('the drafts of each release are listed, and open without their files', async () => {
  const page = await site.open('tiger', QUICK, COARSE);
  const records = ['unsaved/draft-vjcbiopwccucxd', 'unsaved/last-source', 'drafts/draft-first'].map((name) => [
    `zoetrope/tiger/${name.split('/')[1]}`,
    readFileSync(stored(name), 'utf8'),
  ]);
  await page.page.evaluate((all) => all.forEach((record) => localStorage.setItem(...record)), records);
  await page.reload();
  assert.deepEqual(await page.page.evaluate(() => Object.keys(localStorage)), [], 'they have moved to the database');
  await page.reload();
  assert.deepEqual((await page.click('Draft 1')).demo.key_times, [0, 0.25, 0.375]);
  const { demo, warnings } = await page.click('Draft 2');
  assert.deepEqual([demo.rig, demo.key_times, demo.unsaved, warnings], ['wagger', [0, 0.375], true, []]);
  await page.close();
});

test('edits and reloads in one tab make one draft, and a duplicate of the tab leaves it alone', async () => {
  const [page, original] = await openChick();
  for (let round = 0; round < 2; round++) {
    await page.press('k');
    assert.match((await page.reload()).notice, /is back/);
  }
  assert.equal(drafts(await page.state()), 1);

  const twin = await page.openTab(new URL('../', page.page.url()).href.concat('tiger/?', QUICK));
  const [state, session] = await page.page.evaluate(() => [history.state, { ...sessionStorage }]);
  await twin.page.evaluate(
    ([copied, kept]) => {
      history.replaceState(copied, '');
      Object.assign(sessionStorage, kept);
    },
    [state, session],
  );
  assert.equal(keys(await twin.reload()), original + 2);
  await twin.press('k');
  assert.equal(keys(await page.reload()), original + 2);
  await page.close();
});

test('a tab comes back to an opened file, and to the name and the save that it had', async () => {
  const page = await site.open('tiger', `${QUICK}&creature=tiger&editor`, { viewport: { width: 1200, height: 800 } });
  await page.drop(stored('../v2/rig-source.bbmodel'));
  const { demo, notice } = await page.reload();
  assert.deepEqual([demo.file_name, demo.unsaved, notice], ['rig-source.json', false, '']);

  await page.click('Build', 'Called');
  await page.page.keyboard.type('rex');
  const [download] = await Promise.all([page.page.waitForEvent('download'), page.press('Control+s')]);
  assert.equal(download.suggestedFilename(), 'rex.json');
  const saved = await page.reload();
  assert.deepEqual([saved.demo.file_name, saved.demo.unsaved, saved.notice], ['rex.json', false, '']);
  await page.close();
});

test('with the storage full, work stays listed, and is stored once a draft is discarded', async () => {
  const [page, original] = await openChick();
  await page.press('k');
  await page.page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...args) {
      if (window.full) throw new DOMException('', 'QuotaExceededError');
      return put.apply(this, args);
    };
    window.full = true;
  });
  await page.click('Creature', 'Tiger');
  const tiger = await page.press('k');
  assert.match(tiger.warnings[0], /cannot be stored/);
  assert.equal(keys(await page.click('Creature', 'Chick')), original + 1);
  assert.equal(keys(await page.click('Draft 1')), keys(tiger));
  await page.picture(artifact('tiger-drafts-full.png'));

  await page.page.evaluate(() => (window.full = false));
  await page.click('Discard 2', 'Discard 2');
  assert.equal(keys(await page.reload()), keys(tiger));
  await page.close();
});
