// Code as numbered, coloured lines, and prose with its `code` marked.
import { make } from '../dom.js';
import { coloured } from '../shaders.js';

const CPP = new RegExp(
  [
    /(?<comment>\/\/.*)/,
    /(?<text>"[^"]*"|'.')/,
    /(?<directive>#\w+)/,
    /\b(?<keyword>const|constexpr|struct|enum|using|namespace|if|else|for|continue|return|throw|sizeof|static_cast)\b/,
    /\b(?<type>void|auto|int|float|double|char|(?:glm::)?(?:[iu]8?)?(?:vec|mat)[234]|(?:gl|io|app)::[A-Z]\w+)\b/,
    /\b(?<number>\d+\.?\d*(?:e-?\d+)?F?)\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/**
 * @param {string} code
 * @param {string} file whose extension gives the language
 * @param {number} firstLine
 */
export function linesOf(code, file, firstLine) {
  return code.split('\n').map((text, index) => {
    const line = make(
      'span',
      { className: 'line' },
      ...coloured(text, undefined, /\.cpp$/.test(file) ? CPP : undefined),
    );
    line.dataset.number = `${firstLine + index}`;
    line.style.setProperty('--indent', `${Math.min(text.search(/\S|$/), 8)}ch`);
    return line;
  });
}

/** @type {(...code: Parameters<typeof linesOf>) => HTMLElement} */
export const listing = (...code) => make('pre', { className: 'code listing' }, ...linesOf(...code));

/** @param {string} text */
export const prose = (text) => text.split('`').map((piece, index) => (index % 2 ? make('code', {}, piece) : piece));
