// Takes each demo's screenshot with the options in demos/demos.json, and puts them together for the README. Also takes
// the lessons' pictures.
// Needs a built build/native and ImageMagick.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @type {{ name: string, screenshot: string }[]} */
const demos = JSON.parse(readFileSync('demos/demos.json', 'utf8'));
const JPEG = ['-strip', '-quality', '86', '-sampling-factor', '1x1'];

/** @param {string} name @param {string} options */
function take(name, options) {
  const shot = `build/native/${name}.png`;
  execFileSync(`build/native/bin/zoetrope-${name}`, [...options.split(' '), '--no-ui', '--screenshot', shot]);
  execFileSync('convert', [shot, ...JPEG, `docs/images/${name}.jpg`]);
  return shot;
}

const shots = demos.map(({ name, screenshot }) => take(name, screenshot));

/** @param {string[]} files */
const row = (files) => ['(', ...files, '-resize', `${1320 / files.length}x`, '+append', ')'];
execFileSync('convert', [
  ...row(shots.slice(0, 2)),
  ...row(shots.slice(2)),
  '-append',
  ...JPEG,
  'docs/images/zoetrope.jpg',
]);

for (const { name } of demos) {
  const shot = `build/native/lesson-${name}.png`;
  execFileSync(`build/native/bin/lesson-${name}`, ['--size', '1280x800', '--screenshot', shot]);
  execFileSync('convert', [shot, '-resize', '50%', ...JPEG, `docs/images/lesson-${name}.jpg`]);
}
