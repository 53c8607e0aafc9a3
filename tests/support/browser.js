// Opens the built site in headless Chromium and operates a demo's panels with real input.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

import { chromium } from 'playwright-core';

import { serve } from '../../scripts/serve.js';
import { root, samples, scratch } from './native.js';
import { readPng } from './pictures.js';

export const siteFolder = process.env.ZOETROPE_SITE ?? path.join(root, 'build/web/site');

const PATIENCE_MS = 180_000;

/** What Chromium says of its own software renderer and of read-backs, whatever the page does. */
const HARMLESS = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL/;

function findChromium() {
  const places = process.env.PATH.split(path.delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found =
    process.env.CHROMIUM ?? names.flatMap((name) => places.map((place) => path.join(place, name))).find(existsSync);
  assert.ok(found, 'Chromium is not on PATH; set CHROMIUM to its program');
  return found;
}

/**
 * Runs in a page. Software rendering is most of a test's time, so until `window.watched` is set, a draw to the canvas
 * has no instances. WebGL still checks its state, and draws to textures are left alone.
 */
export function drawWhenWatched() {
  for (const name of ['drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      if (!window.watched && !this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) args[args.length - 1] = 0;
      draw.apply(this, args);
    };
  }
}

/** Runs in a page, to keep the offer of the tour off the picture. */
export function asReturningVisitor() {
  const getItem = Storage.prototype.getItem;
  Storage.prototype.getItem = function (key) {
    return key.startsWith('zoetrope/visited/') ? '' : getItem.call(this, key);
  };
}

class DemoPage {
  /** Console errors and warnings (GL errors among them), exceptions and failed or outside requests. */
  problems = [];

  constructor(page, origin) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.problems.push(error.stack ?? String(error)));
    page.on('console', (message) => {
      if (/error|warning/.test(message.type()) && !HARMLESS.test(message.text())) this.problems.push(message.text());
    });
    page.on('request', (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, '')
          .startsWith(origin)
      )
        this.problems.push(`asked for ${request.url()}`);
    });
  }

  state() {
    return this.page.evaluate(() => window.zoetrope.state());
  }

  /** Waits until the demo has started, taken all input, finished its jobs and drawn the result. */
  async settle() {
    await this.page.waitForFunction(() => window.zoetrope || document.body.dataset.failed);
    const failure = await this.page.evaluate(async () => {
      for (let calm = 0; calm < 3 && !document.body.dataset.failed;) {
        await new Promise(requestAnimationFrame);
        const { busy, pending_input: pending } = window.zoetrope.state();
        calm = busy || pending ? 0 : calm + 1;
      }
      return document.body.dataset.failed;
    });
    assert.equal(failure, undefined);
    return this.state();
  }

  /** Where a control is, `along` its width; scrolls the side panel to it if need be. */
  async locate(name, along = 0.5) {
    for (let tries = 0; tries < 30; tries++) {
      const { controls } = await this.state();
      assert.ok(controls[name], `no control "${name}" among: ${Object.keys(controls).join(', ')}`);
      const [left, top, right, bottom] = controls[name].box;
      if (controls[name].visible) return [left + (right - left) * along, (top + bottom) / 2];
      const inPanel = this.page.viewportSize().height * 0.72; // Whether it is at the side or a bottom sheet.
      await this.page.mouse.move(13, inPanel); // In its margin, where no list takes the wheel for itself.
      await this.page.mouse.wheel(0, bottom < inPanel ? -120 : 120);
      await this.settle();
    }
    assert.fail(`"${name}" cannot be scrolled into view`);
  }

  /** Clicks each named control in turn, as in `click('Clip', 'Walk')`, and resolves to the state. */
  async click(...names) {
    for (const name of names) {
      await this.page.mouse.click(...(await this.locate(name)));
      await this.settle();
    }
    return this.state();
  }

  async slide(name, along) {
    await this.page.mouse.click(...(await this.locate(name, along)));
    return this.settle();
  }

  async press(key) {
    await this.page.keyboard.press(key);
    return this.settle();
  }

  async drag(from, to, button = 'left') {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up({ button });
    return this.settle();
  }

  /** Each step lists the `[x, y]` of every finger. Needs `hasTouch`. */
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of steps.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    return this.settle();
  }

  /** Drops files or folders from disk on the page. */
  drop(...files) {
    return this.dropAt([200, 100], ...files);
  }

  async dropAt([x, y], ...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    await this.page.evaluate(() => {
      window.dropped = new Promise((done) => document.addEventListener('drop', () => done(), { once: true }));
    });
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x, y, data });
    }
    await this.page.evaluate(() => window.dropped);
    return this.settle();
  }

  /** Clicks a control that shows the file picker, and picks. */
  async pick(name, ...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.click(name)]);
    await chooser.setFiles(files);
    return this.settle();
  }

  /** Clicks a control that downloads, and resolves to `{ name, contents }` and the `file` that has both. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.click(name)]);
    const file = path.join(scratch(), download.suggestedFilename());
    await download.saveAs(file);
    return { name: path.basename(file), contents: readFileSync(file), file };
  }

  /** Loads the page again, or another address in the same tab. */
  async reload(address) {
    await (address ? this.page.goto(new URL(address, this.page.url()).href) : this.page.reload());
    return this.settle();
  }

  async copyLink() {
    await this.click('Copy link');
    return this.clipboard();
  }

  /** Another tab, which shares this one's storage. Closing either closes both. */
  async openTab(address) {
    const tab = new DemoPage(await this.page.context().newPage(), new URL(address).origin);
    for (const script of [drawWhenWatched, asReturningVisitor]) await tab.page.addInitScript(script);
    tab.problems = this.problems;
    await tab.reload(address);
    return tab;
  }

  async paste(text) {
    await this.page.evaluate((words) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text', words);
      document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    }, text);
    return this.settle();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Takes the GL context away, and waits for the page to get it back. */
  async loseContext() {
    await this.page.evaluate(async () => {
      const canvas = document.getElementById('canvas');
      const event = (name) =>
        new Promise((done) => canvas.addEventListener(name, () => setTimeout(done), { once: true }));
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      await Promise.all([event('webglcontextlost'), extension.loseContext()]);
      await event('webglcontextrestored');
    });
    return this.settle();
  }

  /** Resolves to what `look` does, with every frame drawn meanwhile. */
  async #watch(look) {
    await this.page.evaluate(() => {
      window.watched = true;
      return new Promise(requestAnimationFrame);
    });
    const seen = await look();
    await this.page.evaluate(() => (window.watched = false));
    return seen;
  }

  /** The page as a person sees it; also written to `file`, if given. */
  async picture(file) {
    return readPng(await this.#watch(() => this.page.screenshot({ path: file })));
  }

  /** What the panel's Screenshot button downloads. */
  async downloadScreenshot() {
    await this.locate('Screenshot');
    return this.#watch(() => this.download('Screenshot'));
  }

  /** Fails if there were any problems. */
  async close() {
    await this.page.context().close();
    assert.deepEqual(this.problems, []);
  }
}

/**
 * Serves the site under /site/, the samples under /samples/ and the project under /project/, plus `mounts`.
 * Close the result when done.
 */
export async function launch(mounts = {}, { webgpu = false } = {}) {
  assert.ok(
    existsSync(path.join(siteFolder, 'index.html')),
    'the site is not built: use the web preset, or ./run test',
  );
  const server = await serve({ '/site/': siteFolder, '/samples/': samples, '/project/': root, ...mounts });
  const browser = await chromium.launch({
    executablePath: findChromium(),
    env: { ...process.env, LC_ALL: 'C.UTF-8' }, // Or it cannot list a folder that has an accent in it.
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--no-proxy-server',
      ...(webgpu
        ? [
            '--enable-unsafe-webgpu',
            '--use-webgpu-adapter=swiftshader',
            '--enable-features=Vulkan',
            '--use-vulkan=swiftshader',
          ]
        : []),
    ],
  });

  /** Any address on the server. `context` takes Playwright's options, such as `deviceScaleFactor`; `scripts` run in the page first. */
  async function visit(address, context = {}, ...scripts) {
    const permissions = ['clipboard-read', 'clipboard-write'];
    for (const earlier of browser.contexts()) await earlier.close(); // Left by a failed test; it would go on drawing.
    const profile = await browser.newContext({ viewport: { width: 800, height: 600 }, permissions, ...context });
    const page = await profile.newPage();
    const visited = new DemoPage(page, server.origin);
    for (const script of scripts) await page.addInitScript(script);
    await page.goto(server.origin + address);
    return visited;
  }

  /** A demo's page, settled. `query` is a string such as 'mode=classic&paused'. It keeps its full load. */
  async function open(demo, query = '', context = {}) {
    const visited = await visit(`/site/${demo}/?no-adapt&${query}`, context, drawWhenWatched, asReturningVisitor);
    await visited.settle();
    return visited;
  }

  return { visit, open, close: () => browser.close().finally(server.close) };
}
