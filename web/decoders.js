// Fetches the decoders that few visitors need. anim/decoders/page.cpp calls them.

/** In the order of anim::Decoder. */
const NAMES = ['draco', 'fbx'];

/** @type {((input: Uint8Array) => Uint8Array)[]} */
export const decoders = [];

/**
 * Each time it is a new instance, so that one which a damaged file stopped, or a large one swelled, is let go.
 * @param {string} name
 */
async function load(name) {
  const address = new URL(`decoders/${name}`, import.meta.url).href;
  const [script, wasm] = await Promise.all([import(`${address}.js`), fetch(`${address}.wasm`)]);
  const module = await script.default({ wasmBinary: await wasm.arrayBuffer(), printErr: console.info });
  decoders[NAMES.indexOf(name)] = (input) => {
    try {
      const place = module._decoder_buffer(input.length);
      module.HEAPU8.set(input, place);
      const size = module._decoder_run();
      const reply = module._decoder_buffer(size);
      return module.HEAPU8.subarray(reply, reply + size);
    } catch {
      return new Uint8Array();
    }
  };
}

/**
 * Where one cannot be fetched, the program says so when it opens the file.
 * @param {string[]} names
 */
export const loadDecoders = (names) => Promise.allSettled(names.map(load));
