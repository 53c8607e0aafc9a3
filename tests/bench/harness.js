// What the benchmarks share: timing our pages and the peers' alike, and printing the tables.
import { spawnSync } from 'node:child_process';

import { artifact } from '../support/native.js';

const VIEW = { viewport: { width: 1280, height: 720 } };

async function measure(site, address, picture, result) {
  const visited = await site.visit(address, VIEW);
  const { page } = visited;
  await page.waitForFunction(() => window.zoetrope || window.benchmark || document.body.dataset.failed, null, {
    polling: 500,
  });
  const failure = await page.evaluate(() => document.body.dataset.failed);
  if (failure) throw new Error(`${address}: ${failure}`);
  const figures = await page.evaluate(result);
  if (picture) await visited.picture(artifact(`bench-${picture}.png`));
  await page.context().close();
  return figures;
}

/** Our wasm build's --bench figures, with the demo's state. With `picture`, the last frame is kept among the artifacts. */
export const pageBench = (site, demo, query, { frames = 30, picture } = {}) =>
  measure(site, `/site/${demo}/?${query}&bench=${frames}`, picture, () => ({
    ...window.zoetrope.state().bench,
    demo: window.zoetrope.state().demo,
  }));

/** The figures of a page in tests/bench/peers, which calls `timeFrames` from its timing.js. */
export const peerBench = (site, file, query, { frames = 30, picture } = {}) =>
  measure(site, `/project/tests/bench/peers/${file}?${query}&bench=${frames}`, picture, () => window.benchmark);

/**
 * The machine's speed drifts, so the sides take turns. Each of `sides` resolves to its figures, and is given those of
 * its last turn. Resolves to the round with the middle ratio of the fastest other side to the first.
 */
export async function inTurns(sides, count) {
  const rounds = [];
  for (let round = 0; round < count; round++) {
    const rows = {};
    for (const [name, side] of Object.entries(sides)) rows[name] = await side(rounds.at(-1)?.rows[name]);
    const [ours, ...others] = Object.values(rows).map((row) => row.frame_ms);
    rounds.push({ rows, ratio: Math.min(...others) / ours });
  }
  rounds.sort((a, b) => a.ratio - b.ratio);
  console.log(
    `\nThe fastest peer's time over ours, by round: ${rounds.map(({ ratio }) => ratio.toFixed(2)).join(', ')}`,
  );
  return rounds[Math.floor(count / 2)].rows;
}

/** For the address of a peer that tunes itself, which it need do only once. */
export const tuningOf = (figures) =>
  figures?.tuning ? `&tuning=${encodeURIComponent(JSON.stringify(figures.tuning))}` : '';

/** Prints a Markdown table of `{ name: figures }`, with each row's time as a multiple of the first's. */
export function printTable(title, rows) {
  const entries = Object.entries(rows);
  const [firstName, first] = entries[0];
  console.log(`\n${title}\n${first.renderer}\n`);
  const errors = entries.some(([, row]) => row.error !== undefined);
  console.log(
    `| | ms a frame | 95th percentile | times ${firstName} | triangles | our CPU ms |${errors ? ' picture error |' : ''}`,
  );
  console.log(`|---|--:|--:|--:|--:|--:|${errors ? '--:|' : ''}`);
  for (const [name, row] of entries) {
    const times = [row.frame_ms.toFixed(1), row.frame_p95_ms.toFixed(1), (row.frame_ms / first.frame_ms).toFixed(2)];
    console.log(
      `| ${name} | ${times.join(' | ')} | ${row.triangles?.toLocaleString('en') ?? ''} | ${row.cpu_ms?.toFixed(1) ?? ''} |${errors ? ` ${(100 * (row.error ?? 0)).toFixed(1)}% |` : ''}`,
    );
  }
}

// Node.js cannot ask for a child's own use of the machine.
const MEASURE = `
import os, subprocess, sys
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(f'{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss / 1024:.0f} MB' if status == 0 else 'refused', end='')`;

/** A program's CPU time and peak memory, or why it failed. */
export function costOf(command, cwd) {
  const { stdout, stderr } = spawnSync('/usr/bin/python3', ['-c', MEASURE, ...command], { cwd, encoding: 'utf8' });
  return stdout === 'refused' ? stderr.trim().split('\n').at(-1) : stdout;
}
