// Runs the benchmarks: each tests/bench/NAME.bench.js exports a default function, which gets a launched site if
// it takes one.
// Usage: node tests/bench/run.js [NAME...]
import { readdirSync } from 'node:fs';

const known = readdirSync(new URL('.', import.meta.url)).flatMap((file) => file.match(/^(.*)\.bench\.js$/)?.[1] ?? []);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!wanted.every((name) => known.includes(name))) {
  console.error(`The benchmarks are: ${known.join(', ')}`);
  process.exit(2);
}

let site;
try {
  for (const name of wanted) {
    const bench = (await import(`./${name}.bench.js`)).default;
    if (bench.length > 0) site ??= await (await import('../support/browser.js')).launch();
    await bench(site);
  }
} finally {
  await site?.close();
}
