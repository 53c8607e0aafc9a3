// A demo's page: turns the address into options, loads the program with progress, and starts it.
import { prepareAbout } from './about.js';
import { Bridge } from './bridge.js';
import { element } from './dom.js';
import { fetchedFile } from './files.js';
import { HANDED_OVER, handedFiles } from './hand-over.js';
import { fetchProgram } from './program.js';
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

/** The files that the address names. `attach` is `JOINT=FILE`, or several with commas between. */
function addressesOf() {
  return [...query].flatMap(([name, value]) => {
    if (name === 'attach') return value.split(/(?:^|,)[^,=]*=/).slice(1);
    return /^(input|terrain|.*-map)$/.test(name) ? [value] : [];
  });
}

async function start() {
  const [width, height] = (query.get('size') ?? '').split('x').map((side) => Number(side) / devicePixelRatio);
  if (width >= 1 && height >= 1 && Math.max(width, height) <= 16384)
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  document.body.classList.toggle('bare', query.has('no-ui') || query.has('bench'));

  const handed = query.get(HANDED_OVER);
  const inputs = handed === null ? Promise.all(addressesOf().map(fetchedFile)) : handedFiles(handed);
  inputs.catch(() => {}); // The bridge reports it, once there is a panel to report in.
  const program = await fetchProgram('assets', (share) => (progress.value = share));

  const bridge = new Bridge(canvas, showFailure, tour.show);
  if (!(await bridge.start(program, inputs, handed === null))) return;
  bridge.acceptFiles();
  running = bridge;
  element('cover').hidden = true;
  tour.begin(() => bridge.state().shows_messages);
  Object.assign(window, { zoetrope: { state: () => bridge.state() } });
}

prepareAbout(() => running?.about(), canvas);
start().catch((error) => document.body.dataset.failed ?? showFailure(error.message ?? String(error)));
