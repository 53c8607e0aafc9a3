// What a demo's page and a lesson's both do to start: check the browser, fetch the program and read the address.
import { fetchWithProgress } from './files.js';
import { HANDED_OVER } from './hand-over.js';
import { Records } from './storage.js';

const TOO_OLD =
  'This demo needs WebAssembly with SIMD and exceptions, which this browser lacks or has switched off. ' +
  'Chrome 95, Firefox 100, Safari 16.4 and later have them.';

/** `?mode=classic&no-ui` becomes `--mode=classic --no-ui`. Parameters that sites add to shared links are dropped. */
function argumentsOf() {
  return [...new URLSearchParams(location.search)]
    .filter(([name]) => name !== 'input' && name !== HANDED_OVER && !/^(utm_.*|fbclid|gclid|ref)$/.test(name))
    .map(([name, value]) => (value === '' ? `--${name}` : `--${name}=${value}`));
}

/**
 * Fetches the program beside the page, and the assets that the page's body lists. Resolves to what `Bridge.start`
 * needs of them.
 * @param {string} assetFolder
 * @param {(share: number) => void} onProgress
 */
export async function fetchProgram(assetFolder, onProgress) {
  if (!window.WebAssembly) throw new Error(TOO_OLD);
  const probe = document.createElement('canvas').getContext('webgl2');
  if (!probe) throw new Error('This demo needs WebGL 2, which this browser does not offer or has switched off.');

  const { demo = '', assets: listed = '' } = document.body.dataset;
  const names = listed.split(';').filter(Boolean);
  const [records, script, [wasm, ...contents]] = await Promise.all([
    Records.open(demo),
    import(new URL(`${demo}.js`, location.href).href),
    fetchWithProgress([`${demo}.wasm`, ...names.map((name) => `${assetFolder}/${name}`)], onProgress),
  ]);
  if (!WebAssembly.validate(wasm)) throw new Error(TOO_OLD);

  const assets = new Map(names.map((name, index) => [name, contents[index]]));
  return { create: script.default, wasm, assets, records, args: argumentsOf() };
}
