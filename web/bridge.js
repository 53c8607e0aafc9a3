// The JavaScript half of app/hosts/browser.cpp: it starts a demo's program, drives its frames, and connects it to
// what SDL does not reach in a page.
import { bookmark } from './bookmark.js';
import { decoders, loadDraco } from './decoders.js';
import { download, droppedFiles, pickedFiles } from './files.js';
import { drawGlyph } from './glyphs.js';
import { handOver } from './hand-over.js';
import { shareKeys } from './keys.js';

/**
 * @typedef {object} Program what Emscripten makes of a demo
 * @property {Uint8Array} HEAPU8
 * @property {(bytes: number) => number} _zoetrope_buffer
 * @property {(pathBytes: number) => void} _zoetrope_add_file
 * @property {(pathBytes: number) => void} _zoetrope_add_asset
 * @property {() => number} _zoetrope_needs_draco
 * @property {(linkable: boolean) => void} _zoetrope_start
 * @property {(picked: boolean, x: number, y: number) => void} _zoetrope_open
 * @property {() => void} _zoetrope_report
 * @property {(pathBytes: number) => void} _zoetrope_set_shader
 * @property {() => void} _zoetrope_redraw
 * @property {(paused: boolean) => void} _zoetrope_pause
 * @property {() => void} _zoetrope_paste
 * @property {() => number} _zoetrope_frame
 * @property {() => void} _zoetrope_answer_input
 * @property {(kind: number, value: number) => void} _zoetrope_steer_tour
 * @property {() => void} _zoetrope_storage_changed
 * @property {() => void} _zoetrope_context_lost
 * @property {() => number} _zoetrope_state
 * @property {() => number} _zoetrope_about
 */

/**
 * @typedef {object} Services what the program calls, through emscripten-library.js
 * @property {(extensions: string, folder: boolean) => void} pickFiles
 * @property {typeof download} download
 * @property {(...file: Parameters<typeof handOver>) => void} handOver
 * @property {(text: string) => void} copy
 * @property {() => void} requestPaste
 * @property {(card: import('./tour.js').Card | null) => void} showTour
 * @property {Records} records
 * @property {typeof bookmark} bookmark
 * @property {typeof drawGlyph} drawGlyph
 * @property {(withInputs: boolean) => string} address
 * @property {() => number} pixelRatio
 * @property {(share: number) => void} scaleResolution
 * @property {(message: string) => void} fail
 */

/** @typedef {{ how_it_works: string, modes: Record<string, string>, controls: string, link: string, link_lacks: string }} About */
/** @typedef {import('./storage.js').Records} Records */
/** @typedef {Promise<import('./files.js').NamedFile[]>} Files */

const MOST_FILE_BYTES = 2 ** 30; // As io::limits::file_bytes.

/** @param {string} text */
const encode = (text) => new TextEncoder().encode(text);

export class Bridge {
  /** @type {Program} */
  #program = /** @type {never} */ (null);
  /** @type {Records} */
  #records = /** @type {never} */ (null);
  #canvas;
  #onFailure;
  #onTour;
  #failed = false;
  #contextLost = false;
  #opening = 0;
  #frames = 0;
  #resolution = { drawn: 1, wanted: 1 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(message: string) => void} onFailure hears of what ends the demo
   * @param {Services['showTour']} onTour hears of the tour's card, and of null when there is none
   */
  constructor(canvas, onFailure, onTour) {
    this.#canvas = canvas;
    this.#onFailure = onFailure;
    this.#onTour = onTour;
  }

  /**
   * Resolves to whether the demo is running.
   * @param {Awaited<ReturnType<typeof import('./program.js').fetchProgram>>} program
   * @param {Files} inputs
   * @param {boolean} linkable whether the address names the inputs
   */
  async start({ create, wasm, assets, records, args }, inputs, linkable) {
    this.#records = records;
    this.#listenBeforeSdl();
    this.#program = await create({
      canvas: this.#canvas,
      wasmBinary: wasm,
      arguments: args,
      page: this.#services(),
      decoders,
      printErr: console.info,
      onAbort: (/** @type {unknown} */ cause) => this.#fail(`The demo stopped: ${cause}`),
    });
    if (this.#failed) return false;
    this.#enableExtensions();

    for (const [path, contents] of assets) {
      const name = encode(path);
      if (this.#fill(name, contents)) this.#program._zoetrope_add_asset(name.length);
    }
    const problem = await this.#give(inputs);
    if (problem) this.report(problem);
    this.#program._zoetrope_start(linkable);
    if (this.#failed) return false;
    this.#listen();
    if (!this.state().bench) this.#frame();
    return true;
  }

  /** What the demo shows, what it costs and where its controls are. */
  state() {
    const state = this.#jsonAt(this.#program._zoetrope_state());
    return { ...state, busy: state.busy || this.#opening > 0 || this.#records.busy, frames: this.#frames };
  }

  /** @returns {About} */
  about() {
    return this.#jsonAt(this.#program._zoetrope_about());
  }

  /**
   * As app::TourRequest.
   * @param {number} kind
   * @param {number} value
   */
  steerTour(kind, value) {
    if (!this.#failed) this.#program._zoetrope_steer_tour(kind, value);
  }

  /**
   * Shows an error in the panel.
   * @param {string} message
   */
  report(message) {
    if (this.#fill(encode(message))) this.#program._zoetrope_report();
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.#program._zoetrope_pause(paused);
  }

  /**
   * Replaces shaders' texts and draws a frame. Returns the compiler's error, if any; the last good program then runs on.
   * @param {Iterable<[path: string, text: string]>} shaders
   * @returns {string}
   */
  setShaders(shaders) {
    if (this.#contextLost || this.#failed) return '';
    for (const [path, text] of shaders) {
      const name = encode(path);
      if (this.#fill(name, encode(text))) this.#program._zoetrope_set_shader(name.length);
    }
    this.#program._zoetrope_redraw();
    return this.state().error;
  }

  // Nothing runs on a timer, so a hidden tab, which gets few animation frames or none, does no work.
  #frame = () => {
    if (this.#resolution.drawn !== this.#resolution.wanted) {
      // SDL then sizes the canvas again, which clears it, so this has to come just before drawing.
      this.#resolution.drawn = this.#resolution.wanted;
      window.dispatchEvent(new Event('resize'));
    }
    if (!this.#contextLost && !document.hidden && this.#program._zoetrope_frame()) this.#frames += 1;
    if (!this.#failed) requestAnimationFrame(this.#frame);
  };

  /** @param {number} address of a C string */
  #jsonAt(address) {
    const heap = this.#program.HEAPU8;
    return JSON.parse(new TextDecoder().decode(heap.subarray(address, heap.indexOf(0, address))));
  }

  /** @param {string} message */
  #fail(message) {
    this.#failed = true;
    this.#onFailure(message);
  }

  /**
   * Puts the parts, one after another, in the program's buffer. Returns false if there is no room.
   * @param {Uint8Array[]} parts
   */
  #fill(...parts) {
    let address = this.#program._zoetrope_buffer(parts.reduce((sum, part) => sum + part.length, 0));
    if (address === 0) return false;
    for (const part of parts) {
      this.#program.HEAPU8.set(part, address);
      address += part.length;
    }
    return true;
  }

  /**
   * Copies files into the program, and fetches any decoder that they need. Resolves to what went wrong, if anything.
   * @param {Files} files
   */
  async #give(files) {
    try {
      for (const { path, blob } of await files) {
        if (blob.size > MOST_FILE_BYTES) return `${path}: has ${blob.size} bytes; the limit is ${MOST_FILE_BYTES}`;
        const name = encode(path);
        const contents = await blob.arrayBuffer().catch(() => null);
        if (!contents) return `${path}: could not be read`;
        if (!this.#fill(name, new Uint8Array(contents))) return `${path}: does not fit in the page's memory`;
        this.#program._zoetrope_add_file(name.length);
      }
      if (this.#program._zoetrope_needs_draco()) await loadDraco();
      return '';
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
  }

  /**
   * Opens dropped or picked files.
   * @param {Files} files
   * @param {{ picked?: boolean, x?: number, y?: number }} how they came: by the picker, or by a drop at a point
   */
  async open(files, { picked = false, x = -1, y = -1 } = {}) {
    this.#opening += 1;
    const problem = await this.#give(files);
    if (problem) this.report(problem);
    else if ((await files).length > 0) this.#program._zoetrope_open(picked, x, y);
    this.#answerInput();
    this.#opening -= 1;
  }

  /** Handles waiting input now. The next frame may not, since some are skipped to time the display. */
  #answerInput() {
    if (!this.#contextLost && !this.#failed) this.#program._zoetrope_answer_input();
  }

  /** @param {string} text */
  #paste(text) {
    if (this.#fill(encode(text))) this.#program._zoetrope_paste();
  }

  /** @returns {Services} */
  #services() {
    const clipboard = async () => navigator.clipboard; // Absent on plain http, except from localhost.
    return {
      pickFiles: (extensions, folder) =>
        void pickedFiles(extensions, folder).then((files) => this.open(Promise.resolve(files), { picked: true })),
      download,
      handOver: (...file) => void handOver(...file).catch((error) => this.report(error.message)),
      copy: (text) =>
        void clipboard()
          .then((board) => board.writeText(text))
          .catch(() => window.prompt('The browser keeps its clipboard closed. Copy this by hand:', text)),
      requestPaste: () =>
        void clipboard()
          .then(async (board) => this.#paste(await board.readText()))
          .catch(() => this.report('The browser keeps its clipboard closed. Press Ctrl+V or Cmd+V instead.')),
      showTour: this.#onTour,
      records: this.#records,
      bookmark,
      drawGlyph,
      address(withInputs) {
        const inputs = [...new URLSearchParams(location.search)].filter(([name]) => name === 'input');
        const query = withInputs && inputs.length > 0 ? `?${new URLSearchParams(inputs)}` : '';
        return location.origin + location.pathname + query;
      },
      pixelRatio: () => devicePixelRatio * this.#resolution.drawn,
      scaleResolution: (share) => (this.#resolution.wanted = share),
      fail: (message) => this.#fail(message),
    };
  }

  /** gl::Device uses these where they are listed, and a new or restored context has them off. */
  #enableExtensions() {
    const gl = this.#canvas.getContext('webgl2');
    for (const name of ['EXT_disjoint_timer_query_webgl2', 'WEBGL_debug_renderer_info']) gl?.getExtension(name);
    // Our `flat` varyings are equal at all corners, and Metal and Direct3D are slow to take them from the last.
    const provoking = gl?.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  #listenBeforeSdl() {
    const canvas = this.#canvas;
    shareKeys(canvas);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('pointerdown', (event) => {
      canvas.focus();
      if (event.pointerType === 'mouse') canvas.setPointerCapture(event.pointerId);
    });
  }

  #listen() {
    const losing = this.#canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
    let retry = 0;
    this.#canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Asks for it back, which is all that a driver's reset needs.
      retry = window.setTimeout(() => losing?.restoreContext(), 1000); // Needed if a script caused the loss.
      this.#contextLost = true;
      document.body.classList.add('lost');
      this.#program._zoetrope_context_lost();
    });
    this.#canvas.addEventListener('webglcontextrestored', () => {
      clearTimeout(retry);
      this.#enableExtensions();
      this.#contextLost = false;
      document.body.classList.remove('lost');
    });

    // Safari opens a picker or the clipboard only within the user's own event. These come after SDL's listeners.
    const answer = (/** @type {Event} */ event) => {
      if (event.target === this.#canvas) this.#answerInput();
    };
    for (const name of ['mouseup', 'touchend']) window.addEventListener(name, answer);
    window.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.key === ' ') answer(event);
    });
    this.#records.onChange = () => this.#program._zoetrope_storage_changed();
    this.#records.onChange();
  }

  /** From now on, whatever is pasted or dropped on the page goes to the program. */
  acceptFiles() {
    document.addEventListener('paste', (event) => this.#paste(event.clipboardData?.getData('text') ?? ''));
    document.addEventListener('dragover', (event) => {
      event.preventDefault();
      document.body.classList.add('dropping');
    });
    document.addEventListener('dragleave', () => document.body.classList.remove('dropping'));
    document.addEventListener('drop', (event) => {
      event.preventDefault();
      document.body.classList.remove('dropping');
      const { left, top } = this.#canvas.getBoundingClientRect();
      if (event.dataTransfer)
        void this.open(droppedFiles(event.dataTransfer), { x: event.clientX - left, y: event.clientY - top });
    });
  }
}
