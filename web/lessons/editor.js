// A shader that the visitor can edit: a clear text area over a coloured copy of its text.
import { make } from '../dom.js';
import { linesOf } from './listing.js';

/** It sends a `change` event at each edit. */
export class ShaderEditor extends EventTarget {
  #original;
  #firstLine;
  #area;
  #copy = make('pre', { ariaHidden: 'true' });
  #status = make('span', { className: 'status', role: 'status' });
  #reset = make('button', { onclick: () => this.replace(this.#original) }, 'Reset');

  /**
   * @param {string} path under shaders/
   * @param {import('./source.js').Part} part the file, whose opening comment the page shows as prose
   */
  constructor(path, { code, line }) {
    super();
    this.path = path;
    this.#original = code;
    this.#firstLine = line;
    this.#area = make('textarea', { value: code, spellcheck: false, autocapitalize: 'off', ariaLabel: path });
    this.#area.setAttribute('autocorrect', 'off');
    this.#area.addEventListener('input', () => this.#changed());
    this.element = make(
      'div',
      { className: 'editor' },
      make('div', { className: 'code' }, this.#copy, this.#area),
      make('footer', {}, this.#status, this.#reset),
    );
    this.#changed();
  }

  get code() {
    return this.#area.value;
  }

  get isEdited() {
    return this.code !== this.#original;
  }

  /** What to compile. Blank lines stand for the opening comment, so that errors have the file's line numbers. */
  get text() {
    return '\n'.repeat(this.#firstLine - 1) + this.code;
  }

  /** @param {string} code */
  replace(code) {
    this.#area.value = code;
    this.#changed();
  }

  /**
   * Shows an error of this shader at its line, or else clears the last one.
   * @param {string} error as "path:line: cause", or with this path among others and no line
   */
  showError(error) {
    const [, line, cause] = error.match(/^[^:]*(?::(\d+))?: (.*)/s) ?? [];
    const isOurs = error.split(':', 1)[0].includes(this.path);
    const lines = linesOf(this.code, this.path, this.#firstLine);
    if (isOurs && line) {
      const index = Math.min(Math.max(Number(line) - this.#firstLine, 0), lines.length - 1);
      lines[index].append(make('span', { className: 'error' }, cause));
    }
    this.#copy.replaceChildren(...lines);
    this.element.classList.toggle('broken', isOurs);
    this.#status.textContent = isOurs
      ? `${line ? `Line ${line}: ` : ''}${cause}. The last good program runs on.`
      : `shaders/${this.path}`;
  }

  #changed() {
    this.showError('');
    this.#reset.disabled = !this.isEdited;
    this.dispatchEvent(new Event('change'));
  }
}
