// Films the herd in the meadow for the gallery and the README, as a looping AVIF and a still of its first frame.
// Needs a built build/native and FFmpeg.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const FOLDER = 'build/native/film';
const RATE = 25;
const LOOP_S = 2.4; // Four strides.
const FADE_S = 0.24;

mkdirSync(FOLDER, { recursive: true });
for (let frame = 0; frame < Math.round((LOOP_S + FADE_S) * RATE); frame++) {
  const options = `--scene tigers --size 1200x500 --no-ui --time ${2 + frame / RATE} --screenshot ${FOLDER}/${frame}.png`;
  execFileSync('build/native/bin/zoetrope-crowd', options.split(' '));
}

/** @param {string} options */
const ffmpeg = (options) => execFileSync('ffmpeg', ['-y', '-loglevel', 'error', ...options.split(' ')]);

// The film starts a little late, and its end fades into the frames that were skipped.
const frames = `-framerate ${RATE} -i ${FOLDER}/%d.png`;
const skipped = Math.round(FADE_S * RATE);
const loop = `xfade=duration=${FADE_S}:offset=${LOOP_S - FADE_S},format=yuv420p`;
ffmpeg(
  `-start_number ${skipped} ${frames} ${frames} -filter_complex ${loop} -t ${LOOP_S} ` +
    '-c:v libaom-av1 -crf 51 -cpu-used 5 docs/images/herd.avif',
);
ffmpeg(`-i ${FOLDER}/${skipped}.png -q:v 7 docs/images/herd.jpg`);
