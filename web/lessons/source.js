// Splits a lesson's source into the prose and code that its page shows. docs/architecture.md gives the layout.

/**
 * @typedef {object} Part
 * @property {string} title
 * @property {string[]} paragraphs a list's item is a paragraph that starts with "- "
 * @property {string} code what follows the comment, up to the next part
 * @property {number} line of the code's first line in the file, from 1
 */

const HEADING = /^ *\/\/ (\d+\. .+|Things to try|What tuned adds)$/;
const COMMENT = /^ *\/\/( |$)/;

/**
 * @param {string[]} lines from a heading up to the next
 * @param {number} before how many lines of the file come before them
 * @returns {Part}
 */
function partOf(lines, before) {
  const code = lines.findIndex((line) => !COMMENT.test(line));
  const [title, ...prose] = lines.slice(0, code).map((line) => line.replace(COMMENT, ''));
  const paragraphs = prose.join('\n').split(/\n\n|\n(?=- )/);
  return {
    title,
    paragraphs: paragraphs.map((text) => text.trim().replace(/\s+/g, ' ')),
    code: lines.slice(code).join('\n').trimEnd(),
    line: before + code + 1,
  };
}

/**
 * The file's opening comment starts the first part. A shader has no other.
 * @param {string} text
 */
export function partsOf(text) {
  const lines = text.split(/\r?\n/);
  const starts = lines.flatMap((line, index) => (index === 0 || HEADING.test(line) ? [index] : []));
  return starts.map((start, index) => partOf(lines.slice(start, starts[index + 1]), start));
}

/**
 * A thing to try reads "- Why: change `this` to `that`."
 * @param {string} paragraph
 */
export function suggestionOf(paragraph) {
  const [, from, , to] = paragraph.split('`');
  return { text: paragraph.slice(2), from, to };
}
