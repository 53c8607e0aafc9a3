// The sheet that explains a demo: the idea, its controls, its shaders, and a link to the current settings.
import { element, make } from './dom.js';
import { prepareShaders } from './shaders.js';

/** @param {[string, string][]} pairs */
const definitions = (pairs) => pairs.flatMap(([term, meaning]) => [make('dt', {}, term), make('dd', {}, meaning)]);

/** @param {import('./bridge.js').About} about */
function fill({ how_it_works: explanation, modes, controls, link, link_lacks: lacks }) {
  const lines = controls.split('\n').filter(Boolean);
  element('explanation').replaceChildren(...explanation.split('\n\n').map((text) => make('p', {}, text)));
  element('modes').replaceChildren(...definitions(Object.entries(modes)));
  element('controls').replaceChildren(
    ...definitions(lines.map((line) => /** @type {[string, string]} */ (line.split('\t')))),
  );
  Object.assign(element('link'), { href: link, textContent: link });
  element('link-lacks').textContent = lacks && `It does not hold ${lacks}.`;
}

/**
 * @param {() => import('./bridge.js').About | undefined} ask gives nothing while the demo is not running
 * @param {HTMLElement} canvas
 */
export function prepareAbout(ask, canvas) {
  const sheet = /** @type {HTMLDialogElement} */ (element('about'));
  const showShader = prepareShaders();
  element('open-about').addEventListener('click', () => {
    const about = ask();
    sheet.classList.toggle('running', about !== undefined);
    if (about) fill(about);
    void showShader();
    sheet.showModal();
  });
  // The sheet's content fills it, so a click on the sheet itself is one on the backdrop.
  sheet.addEventListener('click', (event) => event.target === sheet && sheet.close());
  sheet.addEventListener('close', () => element('tour').hidden && canvas.focus());
}
