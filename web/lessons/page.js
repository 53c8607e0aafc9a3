// A lesson's page. All of its prose and code comes from the lesson's source files.
import { element, make } from '../dom.js';
import { fetchedFile } from '../files.js';
import { ShaderEditor } from './editor.js';
import { listing, prose } from './listing.js';
import { showFailure, startPicture } from './picture.js';
import { partsOf, suggestionOf } from './source.js';

/** @typedef {import('./source.js').Part} Part */

const name = document.body.dataset.demo;

/** @param {string} address */
const fetchText = async (address) => (await fetchedFile(address)).blob.text();

/** @param {Part} part */
const paragraphsOf = (part) =>
  part.paragraphs.map((text) => (text.startsWith('Diagram: ') ? element('diagram') : make('p', {}, ...prose(text))));

/**
 * A part's heading, which the table of contents also gets.
 * @param {string} title
 */
function heading(title) {
  const id = `part-${element('contents').children.length + 1}`;
  element('contents').append(make('a', { href: `#${id}` }, title));
  return make('h2', { id }, title);
}

/**
 * @param {Part} part
 * @param {ShaderEditor[]} editors
 */
function showSuggestions(part, editors) {
  const items = part.paragraphs.map(suggestionOf).map(({ text, from, to }) => {
    const button = make('button', {});
    const applied = () => editors.find(({ code }) => code.includes(to));
    const open = () => editors.find(({ code }) => code.includes(from));
    const refresh = () => {
      button.textContent = applied() ? 'Undo' : 'Try it';
      button.disabled = !applied() && !open();
    };
    button.onclick = () => {
      const [editor, before, after] = applied() ? [applied(), to, from] : [open(), from, to];
      editor?.replace(editor.code.replace(before, after));
    };
    for (const editor of editors) editor.addEventListener('change', refresh);
    refresh();
    return make('li', {}, make('p', {}, ...prose(text)), button);
  });
  element('try').append(heading(part.title), make('ul', {}, ...items));
}

/**
 * The shaders that it names are on the site, and open in place.
 * @param {Part} part
 */
function showTuned(part) {
  const paths = part.paragraphs.join(' ').match(/shaders\/[\w/]+\.\w+/g) ?? [];
  const readers = paths.map((path) => {
    const reader = make('details', {}, make('summary', {}, path));
    const read = async () => reader.append(listing((await fetchText(`../../${path}`)).trimEnd(), path, 1));
    reader.addEventListener('toggle', read, { once: true });
    return reader;
  });
  element('tuned').append(heading(part.title), ...paragraphsOf(part), ...readers);
}

/**
 * Edits last until the tab is closed.
 * @param {ShaderEditor} editor
 */
function keepEdits(editor) {
  const key = `zoetrope/${editor.path}`;
  try {
    editor.replace(sessionStorage.getItem(key) ?? editor.code);
    editor.addEventListener('change', () =>
      editor.isEdited ? sessionStorage.setItem(key, editor.code) : sessionStorage.removeItem(key),
    );
  } catch {
    // The browser keeps its storage closed, so edits last until a reload.
  }
}

async function start() {
  const paths = ['vert', 'frag'].map((stage) => `lessons/${name}.${stage}`);
  const [source, ...shaders] = await Promise.all(
    [`${name}.cpp`, ...paths.map((path) => `../../shaders/${path}`)].map(fetchText),
  );
  const [intro, ...parts] = partsOf(source);
  const [suggestions, tuned] = parts.splice(-2);
  const code = (/** @type {Part} */ part) => listing(part.code, `${name}.cpp`, part.line);

  element('intro').append(make('h1', {}, intro.title), ...paragraphsOf(intro));
  element('parts').append(
    make('details', {}, make('summary', {}, 'Includes and constants'), code(intro)),
    ...parts.map((part) => make('section', {}, heading(part.title), ...paragraphsOf(part), code(part))),
  );
  const editors = shaders.map((text, index) => {
    const [part] = partsOf(text);
    const editor = new ShaderEditor(paths[index], part);
    const title = heading(`${parts.length + index + 1}. ${part.title}`);
    const hint = make('p', { className: 'hint' }, 'Edit it, and the picture follows.');
    element('shaders').append(make('section', {}, title, ...paragraphsOf(part), hint, editor.element));
    keepEdits(editor);
    return editor;
  });
  showSuggestions(suggestions, editors);
  showTuned(tuned);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  await startPicture(editors);
}

start().catch((error) => document.body.dataset.failed ?? showFailure(error.message));
