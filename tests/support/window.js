// Runs a demo in a real SDL2 window on a private X server, and operates it with xdotool.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

import { program, scratch } from './native.js';

export async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  const env = {
    ...process.env,
    DISPLAY: `:${String(number).trim()}`,
    SDL_VIDEODRIVER: 'x11',
    // D-Bus and the unloaded GL driver leave a few bytes behind a closed window.
    ASAN_OPTIONS: 'detect_leaks=0:exitcode=99',
    XDG_DATA_HOME: scratch(),
  };
  const children = [server];
  const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env, encoding: 'utf8' }).trim();

  async function open(demo, args, cwd) {
    // A window that an earlier test left open would take the keys.
    for (const earlier of children.splice(1)) if (earlier.kill('SIGKILL')) await once(earlier, 'exit');
    const child = spawn(program(demo), args.map(String), { env, cwd });
    children.push(child);
    const exited = once(child, 'exit');
    const lines = createInterface({ input: child.stdout });
    let id;
    const ask = async () => {
      const reply = once(lines, 'line', { signal: AbortSignal.timeout(3000) }).catch(() => ['null']);
      xdotool('key', 'F9');
      return JSON.parse((await reply)[0]);
    };
    // SDL may close a window and open another while it looks for a context. The one that answers is the last.
    for (let tries = 0, answered = false; !answered; tries++) {
      assert.equal(child.exitCode ?? child.signalCode, null, String(child.stderr.read()));
      assert.ok(tries < 200, 'no window answers');
      await sleep(200);
      try {
        id = xdotool('search', '--onlyvisible', '--pid', child.pid, '--name', 'Zoetrope');
        xdotool('windowfocus', '--sync', id, 'mousemove', '--window', id, 500, 60);
      } catch {
        continue;
      }
      answered = await ask();
    }

    /** Asks for the state until `isReady` accepts it. */
    async function until(isReady = () => true) {
      for (let tries = 0; ; tries++) {
        const state = await ask();
        if (state && !state.busy && !state.pending_input && state.draw_calls > 0 && isReady(state)) return state;
        assert.ok(tries < 40, `${JSON.stringify(state)} ${child.stderr.read()}`);
        await sleep(50 * tries); // Printing the state allocates, so quiet frames have to come between.
      }
    }
    async function click(name) {
      await until((state) => state.controls[name]);
      const [left, top, right, bottom] = (await until()).controls[name].box;
      xdotool('mousemove', '--window', id, Math.round((left + right) / 2), Math.round((top + bottom) / 2), 'click', 1);
      return until();
    }
    const close = async (signal) => (child.kill(signal), (await exited)[0]);
    await until();
    return { id, until, click, close };
  }

  return {
    env,
    open,
    xdotool,
    clipboard: () => execFileSync('xclip', ['-o', '-selection', 'clipboard'], { env, encoding: 'utf8' }),
    close: () => children.reverse().forEach((child) => child.kill()),
  };
}
