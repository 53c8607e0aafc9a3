// A real Firefox or WebKit window on a private X server. No WebDriver stands between: xdotool's clicks are the
// user's own events, and the file picker, the downloads and the clipboard are the desktop's.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

import { serve } from '../../scripts/serve.js';
import { siteFolder } from '../support/browser.js';
import { root, scratch } from '../support/native.js';
import { startDisplay } from '../support/window.js';

function firefox(home, address, preferences) {
  const settings = {
    'browser.download.dir': home,
    'browser.download.folderList': 2,
    'browser.download.alwaysOpenPanel': false,
    'browser.aboutwelcome.enabled': false,
    'browser.preonboarding.enabled': false,
    'browser.shell.checkDefaultBrowser': false,
    'browser.startup.homepage_override.mstone': 'ignore',
    'datareporting.policy.dataSubmissionEnabled': false,
    'termsofuse.bypassNotification': true,
    'network.dns.disabled': true,
    'webgl.force-enabled': true,
    ...preferences,
  };
  const lines = Object.entries(settings).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  writeFileSync(path.join(home, 'user.js'), lines.join('\n'));
  return ['firefox-esr', '--no-remote', '--profile', home, '--width', '900', '--height', '850', address];
}

/** It downloads into the home folder. */
function webkit(home, address) {
  const places = readdirSync('/usr/lib').map((name) => `/usr/lib/${name}/webkit2gtk-4.1/MiniBrowser`);
  return [places.find(existsSync) ?? 'MiniBrowser', '--geometry=900x850', address];
}

export const BROWSERS = { firefox, webkit };

export async function until(what, find) {
  for (let tries = 0; tries < 200; tries++) {
    const found = await find();
    if (found) return found;
    await sleep(200);
  }
  assert.fail(`waited in vain for ${what}`);
}

/** Serves the site with agent.js in each page. `ask` hands that agent a script, or an address to go to. */
async function serveWithAgent() {
  const files = await serve({ '/': siteFolder, '/project/': root });
  let waiting;
  const server = createServer(async (request, response) => {
    if (request.url === '/agent') return server.emit('reply', JSON.parse(await text(request)), (waiting = response));
    const answer = await fetch(files.origin + request.url);
    const type = answer.headers.get('content-type') ?? 'text/plain';
    response.writeHead(answer.status, { 'content-type': type }).write(Buffer.from(await answer.arrayBuffer()));
    const agent = '<script type="module" src="/project/tests/other-browsers/agent.js"></script>';
    response.end(type.startsWith('text/html') ? agent : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const reply = async () => (await once(server, 'reply', { signal: AbortSignal.timeout(120_000) }))[0];
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    reply,
    ask: (script) => (waiting.end(script), reply()),
    close: () => (files.close(), server.close(), server.closeAllConnections()),
  };
}

export async function startBrowser(name, preferences = {}) {
  const [display, site] = await Promise.all([startDisplay(), serveWithAgent()]);
  const { xdotool } = display;
  const home = scratch();
  const [program, ...args] = BROWSERS[name](home, `${site.origin}/`, preferences);
  const child = spawn(program, args, { env: { ...display.env, HOME: home }, stdio: 'ignore', detached: true });
  await site.reply();

  function windowNamed(pattern) {
    try {
      return xdotool('search', '--onlyvisible', '--name', pattern).split('\n').at(-1);
    } catch {
      return undefined;
    }
  }

  async function evaluate(script) {
    const { value, error } = await site.ask(`(${script})()`);
    assert.equal(error, undefined);
    return value;
  }

  /** Waits until the demo has taken all input and finished its jobs, and resolves to its state. */
  async function settle() {
    await sleep(300);
    return evaluate(async () => {
      for (let calm = 0; calm < 3;) {
        if (document.body.dataset.failed) throw new Error(document.body.dataset.failed);
        await new Promise(requestAnimationFrame);
        const state = window.zoetrope?.state();
        calm = !state || state.busy || state.pending_input ? 0 : calm + 1;
      }
      return window.zoetrope.state();
    });
  }

  const focus = () => xdotool('windowfocus', '--sync', windowNamed('Zoetrope'));

  async function open(demo, query) {
    await site.ask(`/${demo}/?${query}`);
    const state = await settle();
    focus();
    return state;
  }

  async function click(control) {
    // A browser's own bars, such as that of a download, move the page, so its corner is found anew.
    await settle();
    await evaluate(() => delete window.pageCorner);
    xdotool('mousemove', 600, 400, 'mousemove', 601, 400);
    const [x, y] = await until('the pointer', () => evaluate(() => window.pageCorner));
    const { controls } = await settle();
    assert.ok(controls[control]?.visible, `"${control}" is not in view`);
    const [left, top, right, bottom] = controls[control].box;
    xdotool('mousemove', Math.round(x + (left + right) / 2), Math.round(y + (top + bottom) / 2), 'click', 1);
  }

  /** Clicks a control that shows GTK's file dialog, and types a path into that. */
  async function pick(control, file) {
    const title = 'File Upload|Select Files';
    await click(control);
    const dialog = await until('the file dialog', () => windowNamed(title));
    xdotool('windowfocus', '--sync', dialog);
    await sleep(1000);
    xdotool('key', 'ctrl+l', 'ctrl+a', 'type', '--delay', 30, file);
    await sleep(1000);
    xdotool('key', 'Return');
    await until('the dialog to close', () => !windowNamed(title));
    focus();
    return settle();
  }

  /** Resolves to the path of the file. */
  async function download(control, fileName) {
    const file = path.join(home, fileName);
    await click(control);
    await until(fileName, () => existsSync(file) && readFileSync(file).length > 0 && !existsSync(`${file}.part`));
    return file;
  }

  function close() {
    process.kill(-child.pid, 'SIGKILL');
    site.close();
    display.close();
  }
  return { ...display, evaluate, settle, open, click, pick, download, close };
}
