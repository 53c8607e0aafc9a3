// Runs the benchmarks: each tests/bench/NAME.bench.js exports a default function that gets a launched site.
// Usage: node tests/bench/run.js [NAME...]
import { readdirSync } from 'node:fs';

import { launch } from '../support/browser.js';

const known = readdirSync(new URL('.', import.meta.url)).flatMap((file) => file.match(/^(.*)\.bench\.js$/)?.[1] ?? []);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!wanted.every((name) => known.includes(name))) {
  console.error(`The benchmarks are: ${known.join(', ')}`);
  process.exit(2);
}

const site = await launch();
try {
  for (const name of wanted) await (await import(`./${name}.bench.js`)).default(site);
} finally {
  await site.close();
}
