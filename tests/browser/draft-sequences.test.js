// Seeded random sequences in two tabs. After every step each tab shows what it should, and no unsaved state is out
// of reach. SEEDS=1,2,3 runs others.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { pick } from '../support/tiled.js';

const site = await launch();
after(site.close);

const STEPS = 32;
const SMALL = { deviceScaleFactor: 0.25, viewport: { width: 800, height: 700 } };

/** Runs in a page. While the local storage says so, the database refuses to grow, as it does when it is full. */
function fillable() {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...args) {
    const request = put.apply(this, args);
    if (localStorage.getItem('full')) request.addEventListener('success', () => this.transaction.abort());
    return request;
  };
}

/** Runs in a page. Each edit moves the first key by a height of its own, which marks that state. */
async function storedMarks() {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open('zoetrope'));
  const records = await result(database.transaction('files').objectStore('files').getAll());
  database.close();
  return records
    .filter((record) => typeof record === 'string')
    .map((record) => JSON.parse(record.slice(record.indexOf('\n'))))
    .map(({ clips }) => Math.round(clips.find(({ name }) => name === 'walk').keys[0].pose.shift[1] * 1000));
}

const asksFirst = (tab) =>
  tab.view.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
const stateOf = ({ demo }) => ({ rig: demo.rig, mark: Math.round(demo.first_shift * 1000), unsaved: demo.unsaved });

async function run(seed) {
  const first = await site.open('tiger', 'no-grass&msaa=0&paused&creature=chick', SMALL);
  const address = first.page.url();
  await first.page.context().addInitScript(fillable);
  const openTab = async () => {
    const view = await first.openTab(address);
    return { view, shows: stateOf(await view.state()), atHerd: false };
  };
  await first.page.goto('about:blank');
  const tabs = [await openTab(), await openTab()];
  /** The states that must stay in reach, each with the tab that made it. */
  const owed = new Map();
  const done = new Set();
  let full = false;

  /** Returns false if the page asked, and was told to stay. */
  async function leave(tab, go) {
    if (!(await asksFirst(tab))) return (await go(), true);
    const asked = tab.view.page.waitForEvent('dialog');
    await tab.view.page.evaluate(() => void setTimeout(() => location.reload()));
    await (await asked).dismiss();
    return false;
  }

  const actions = {
    async edit(tab, mark) {
      if (
        owed.get(tab.shows.mark) === tab &&
        tabs.every((other) => other === tab || other.shows.mark !== tab.shows.mark)
      )
        owed.delete(tab.shows.mark);
      await tab.view.paste(JSON.stringify({ shift: [0, mark / 1000, 0] }));
      tab.shows = { ...tab.shows, mark, unsaved: true };
      owed.set(mark, tab);
    },
    async save(tab) {
      await tab.view.download('Save');
      tab.shows.unsaved = false;
    },
    async revert(tab) {
      if (!tab.shows.unsaved) return;
      tab.shows = stateOf(await tab.view.click('Revert'));
      assert.equal(tab.shows.unsaved, false);
    },
    async open(tab) {
      tab.shows = stateOf(await tab.view.click('Creature', tab.shows.rig === 'chick' ? 'Tiger' : 'Chick'));
    },
    reload: (tab) => leave(tab, () => tab.view.reload()),
    async herd(tab) {
      if (full) return assert.match((await tab.view.click('See it as a herd')).error, /storage/);
      await leave(tab, async () => {
        const place = await tab.view.locate('See it as a herd');
        await Promise.all([tab.view.page.waitForURL(/crowd/), tab.view.page.mouse.click(...place)]);
        await tab.view.press(' ');
        tab.atHerd = true;
      });
    },
    async back(tab) {
      assert.equal((await tab.view.reload()).demo.model, `${tab.shows.rig}.glb`, 'each tab has its own herd');
      await tab.view.page.goBack();
      tab.atHerd = false;
    },
    close: (tab) =>
      leave(tab, async () => {
        await tab.view.page.close();
        tabs[tabs.indexOf(tab)] = await openTab();
      }),
    async fill(tab) {
      full = !full;
      await tab.view.page.evaluate((value) => localStorage.setItem('full', value), full ? 'yes' : '');
    },
  };

  const deck = [
    'edit',
    'edit',
    'edit',
    'edit',
    'save',
    'revert',
    'revert',
    'open',
    'reload',
    'reload',
    'herd',
    'close',
    'fill',
  ];
  const history = [];
  for (let step = 0; step < STEPS; step++) {
    const index = pick(2, seed, step, 1);
    const drawn = full && pick(4, seed, step, 3) === 0 ? 'fill' : deck[pick(deck.length, seed, step, 2)];
    const name = tabs[index].atHerd ? 'back' : drawn;
    history.push(`${index}:${name}`);
    done.add(name);
    await tabs[index].view.page.bringToFront();
    await actions[name](tabs[index], 500 + step);

    for (const tab of tabs.filter(({ atHerd }) => !atHerd))
      assert.deepEqual(stateOf(await tab.view.settle()), tab.shows, history.join(' '));
    const stored = await tabs[0].view.page.evaluate(storedMarks);
    for (const [mark, maker] of owed) {
      const isHeld = async () => tabs.includes(maker) && (await asksFirst(maker));
      assert.ok(stored.includes(mark) || (await isHeld()), `state ${mark} is lost after ${history.join(' ')}`);
    }
  }
  await first.close();
  return done;
}

test('no sequence in two tabs loses work', async () => {
  const done = new Set();
  for (const seed of (process.env.SEEDS ?? '8').split(',')) for (const name of await run(Number(seed))) done.add(name);
  assert.equal(done.size, 9, `the seeds only reach ${[...done]}`);
});
