// A demo's page: turns the address into options, loads the program with progress, and starts it.
import { prepareAbout } from './about.js';
import { Bridge } from './bridge.js';
import { element } from './dom.js';
import { fetchedFile, fetchWithProgress } from './files.js';
import { HANDED_OVER, handedFiles } from './hand-over.js';
import { Records } from './storage.js';
import { prepareTour } from './tour.js';

const canvas = /** @type {HTMLCanvasElement} */ (element('canvas'));
const progress = /** @type {HTMLProgressElement} */ (element('progress'));
const query = new URLSearchParams(location.search);

/** @type {Bridge | undefined} */
let running;
const tour = prepareTour((kind, value) => running?.steerTour(kind, value), canvas);

/** @param {string} message */
function showFailure(message) {
  element('cover').hidden = false;
  element('message').textContent = message;
  progress.hidden = true;
  document.body.dataset.failed = message;
}

/** `?mode=classic&no-ui` becomes `--mode=classic --no-ui`. Parameters that sites add to shared links get no note. */
function argumentsOf() {
  return [...query]
    .filter(([name]) => name !== 'input' && name !== HANDED_OVER && !/^(utm_.*|fbclid|gclid|ref)$/.test(name))
    .map(([name, value]) => (value === '' ? `--${name}` : `--${name}=${value}`));
}

const TOO_OLD =
  'This demo needs WebAssembly with SIMD and exceptions, which this browser lacks or has switched off. ' +
  'Chrome 95, Firefox 100, Safari 16.4 and later have them.';

/** The files that the address names. `attach` is `JOINT=FILE`, or several with commas between. */
function addressesOf() {
  return [...query].flatMap(([name, value]) => {
    if (name === 'attach') return value.split(/(?:^|,)[^,=]*=/).slice(1);
    return /^(input|terrain|.*-map)$/.test(name) ? [value] : [];
  });
}

async function start() {
  if (!window.WebAssembly) throw new Error(TOO_OLD);
  const probe = document.createElement('canvas').getContext('webgl2');
  if (!probe) throw new Error('This demo needs WebGL 2, which this browser does not offer or has switched off.');

  const [width, height] = (query.get('size') ?? '').split('x').map((side) => Number(side) / devicePixelRatio);
  if (width >= 1 && height >= 1 && Math.max(width, height) <= 16384)
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  document.body.classList.toggle('bare', query.has('no-ui') || query.has('bench'));

  const handed = query.get(HANDED_OVER);
  const inputs = handed === null ? Promise.all(addressesOf().map(fetchedFile)) : handedFiles(handed);
  inputs.catch(() => {}); // The bridge reports it, once there is a panel to report in.
  const { demo = '', assets: listed = '' } = document.body.dataset;
  const names = listed.split(';').filter(Boolean);
  const [records, script, [wasm, ...contents]] = await Promise.all([
    Records.open(demo),
    import(new URL(`${demo}.js`, location.href).href),
    fetchWithProgress([`${demo}.wasm`, ...names.map((name) => `assets/${name}`)], (share) => (progress.value = share)),
  ]);

  if (!WebAssembly.validate(wasm)) throw new Error(TOO_OLD);

  const bridge = new Bridge(canvas, showFailure, tour.show);
  const assets = new Map(names.map((name, index) => [name, contents[index]]));
  const launch = { wasm, assets, records, args: argumentsOf(), inputs, linkable: handed === null };
  if (!(await bridge.start(script.default, launch))) return;
  running = bridge;
  element('cover').hidden = true;
  tour.begin(() => bridge.state().shows_messages);
  Object.assign(window, { zoetrope: { state: () => bridge.state() } });
}

prepareAbout(() => running?.about(), canvas);
start().catch((error) => document.body.dataset.failed ?? showFailure(error.message ?? String(error)));
