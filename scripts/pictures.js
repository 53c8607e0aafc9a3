// Takes the tigers' screenshot, and each demo's with the options in demos/demos.json, and puts them together for the README.
// Needs a built build/native and ImageMagick.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @type {{ name: string, screenshot: string }[]} */
const demos = JSON.parse(readFileSync('demos/demos.json', 'utf8'));
const JPEG = ['-strip', '-quality', '86', '-sampling-factor', '1x1'];

/** @param {string} name @param {string} demo @param {string} options */
function take(name, demo, options) {
  const shot = `build/native/${name}.png`;
  execFileSync(`build/native/bin/zoetrope-${demo}`, [...options.split(' '), '--no-ui', '--screenshot', shot]);
  execFileSync('convert', [shot, ...JPEG, `docs/images/${name}.jpg`]);
  return shot;
}

const shots = [
  take('tigers', 'crowd', '--scene tigers --time 2'),
  ...demos.map(({ name, screenshot }) => take(name, name, screenshot)),
];

/** @param {string[]} files */
const row = (files) => ['(', ...files, '-resize', `${1320 / files.length}x`, '+append', ')'];
execFileSync('convert', [
  ...row(shots.slice(0, 3)),
  ...row(shots.slice(3)),
  '-append',
  ...JPEG,
  'docs/images/zoetrope.jpg',
]);
