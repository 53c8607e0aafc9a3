// A lesson's running picture, which follows the shader editors.
import { Bridge } from '../bridge.js';
import { element } from '../dom.js';
import { fetchProgram } from '../program.js';

const TYPING_MS = 250;

/** @param {string} message */
export function showFailure(message) {
  element('message').textContent = message;
  document.body.dataset.failed = message;
}

/** @param {Bridge} bridge */
function offerPause(bridge) {
  const button = element('pause');
  /** @param {boolean} paused */
  const pause = (paused) => {
    bridge.pause(paused);
    button.textContent = paused ? 'Play' : 'Pause';
  };
  pause(bridge.state().paused || matchMedia('(prefers-reduced-motion: reduce)').matches);
  button.onclick = () => pause(!bridge.state().paused);
  button.hidden = false;
}

/**
 * Compiles the editors' shaders a moment after each edit. Returns a function that says whether one is waiting.
 * @param {Bridge} bridge
 * @param {import('./editor.js').ShaderEditor[]} editors
 */
function follow(bridge, editors) {
  /** @type {[string, string][]} */
  let lastGood = [];
  let timer = 0;
  let revision = 0;

  function compile() {
    timer = 0;
    // The comment makes each text new, so that an error that is still there is reported again.
    const mark = `\n// ${revision++}`;
    const shaders = editors.map(({ path, text }) => /** @type {[string, string]} */ ([path, text + mark]));
    const error = bridge.setShaders(shaders);
    if (!error) lastGood = shaders;
    for (const editor of editors) editor.showError(error);
  }

  for (const editor of editors) {
    editor.addEventListener('change', () => {
      clearTimeout(timer);
      timer = window.setTimeout(compile, TYPING_MS);
    });
  }
  // A new context starts with the original shaders.
  element('canvas').addEventListener('webglcontextrestored', () => {
    bridge.setShaders([]);
    bridge.setShaders(lastGood);
    compile();
  });
  compile();
  return () => timer !== 0;
}

/** @param {import('./editor.js').ShaderEditor[]} editors */
export async function startPicture(editors) {
  const isBuilt = (await fetch(`${document.body.dataset.demo}.js`, { method: 'HEAD' })).ok;
  if (!isBuilt)
    throw new Error('This lesson is not built yet. ./run builds it once the site is up: reload in a minute.');
  const program = await fetchProgram('../../shaders', () => {});
  const bridge = new Bridge(/** @type {HTMLCanvasElement} */ (element('canvas')), showFailure, () => {});
  if (!(await bridge.start(program, Promise.resolve([]), true))) return;
  element('message').textContent = '';
  offerPause(bridge);
  const isWaiting = follow(bridge, editors);
  Object.assign(window, { zoetrope: { state: () => ({ ...bridge.state(), busy: isWaiting() }) } });
}
