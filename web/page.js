// A demo's page: turns the address into options, loads the program with progress, and starts it.
import { Bridge } from './bridge.js';
import { fetchedFile } from './files.js';

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const canvas = /** @type {HTMLCanvasElement} */ (element('canvas'));
const progress = /** @type {HTMLProgressElement} */ (element('progress'));
const query = new URLSearchParams(location.search);

/** @param {string} message */
function showFailure(message) {
  element('cover').hidden = false;
  element('message').textContent = message;
  progress.hidden = true;
  document.body.dataset.failed = message;
}

/** `?mode=classic&no-ui` becomes `--mode=classic --no-ui`. Parameters that sites add to shared links are passed over. */
function argumentsOf() {
  return [...query]
    .filter(([name]) => name !== 'input' && !/^(utm_.*|fbclid|gclid|ref)$/.test(name))
    .map(([name, value]) => (value === '' ? `--${name}` : `--${name}=${value}`));
}

/** @param {URL} url */
async function fetchWithProgress(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url.pathname}: the server answered ${response.status}`);
  // With compression the header counts other bytes than arrive, so the bar stays indeterminate.
  const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  const reader = response.body.getReader();
  const chunks = [];
  for (let loaded = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    loaded += read.value.length;
    if (total > 0) progress.value = loaded / total;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

async function start() {
  const probe = document.createElement('canvas').getContext('webgl2');
  if (!probe) throw new Error('This demo needs WebGL 2, which this browser does not offer or has switched off.');

  const [width, height] = (query.get('size') ?? '').split('x').map((side) => Number(side) / devicePixelRatio);
  if (width && height) Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  document.body.classList.toggle('bare', query.has('no-ui') || query.has('bench'));

  const inputs = Promise.all(query.getAll('input').map(fetchedFile));
  inputs.catch(() => {}); // The bridge reports it, once there is a panel to report in.
  const program = new URL(document.body.dataset.demo ?? '', location.href).href;
  const [script, wasm] = await Promise.all([import(`${program}.js`), fetchWithProgress(new URL(`${program}.wasm`))]);

  const bridge = new Bridge(canvas, showFailure);
  if (!(await bridge.start(script.default, { wasm, args: argumentsOf(), inputs }))) return;
  element('cover').hidden = true;
  canvas.focus();
  Object.assign(window, { zoetrope: { state: () => bridge.state() } });
}

start().catch((error) => document.body.dataset.failed ?? showFailure(error.message ?? String(error)));
