// The shader reader: a file's text, coloured, with each include a link to that file.
import { element, make } from './dom.js';

const TOKENS = new RegExp(
  [
    /(?<comment>\/\/.*)/,
    /"(?<include>[\w/]+\.glsl)"/,
    /(?<directive>#\w+)/,
    /\b(?<keyword>in|out|inout|uniform|const|flat|layout|struct|if|else|for|while|break|continue|return|discard)\b/,
    /\b(?<type>void|bool|u?int|float|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler2D(?:Array|Shadow)?)\b/,
    /\b(?<number>0x[\da-fA-F]+u?|\d+\.?\d*(?:e-?\d+)?u?)\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/**
 * @param {string} text
 * @param {(file: string) => void} [open] without it, an include is no link
 * @param {RegExp} tokens a named group for each colour; by default, those of GLSL
 */
export function coloured(text, open, tokens = TOKENS) {
  const parts = [];
  let done = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(tokens)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    parts.push(
      text.slice(done, index),
      groups.include && open
        ? make('button', { onclick: () => open(groups.include) }, token)
        : make('span', { className: kind }, token),
    );
    done = index + token.length;
  }
  return [...parts, text.slice(done)];
}

/** Returns a function that shows the chosen file. */
export function prepareShaders() {
  const choice = /** @type {HTMLSelectElement} */ (element('shader-choice'));

  /** @param {string} file */
  function open(file) {
    if (![...choice.options].some(({ value }) => value === file)) choice.append(make('option', {}, file));
    choice.value = file;
    choice.focus();
    void show();
  }

  async function show() {
    const file = choice.value;
    const response = await fetch(`../shaders/${file}`).catch(() => null);
    const text = response?.ok ? await response.text() : `// ${file} could not be fetched.`;
    if (file === choice.value) element('shader').replaceChildren(...coloured(text, open));
  }

  choice.addEventListener('change', show);
  return show;
}
