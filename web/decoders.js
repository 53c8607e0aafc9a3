// Fetches the Draco decoder, which few visitors need. anim/import/decoders/page.cpp calls it.

/** @type {{ draco?: (input: Uint8Array) => Uint8Array }} */
export const decoders = {};

/**
 * Each time it is a new instance, so that one which a damaged file stopped, or a large one swelled, is let go.
 * Where it cannot be fetched, the program says so when it opens the file.
 */
export async function loadDraco() {
  const address = new URL('decoders/draco', import.meta.url).href;
  try {
    const [script, wasm] = await Promise.all([import(`${address}.js`), fetch(`${address}.wasm`)]);
    const module = await script.default({ wasmBinary: await wasm.arrayBuffer(), printErr: console.info });
    decoders.draco = (input) => decode(module, input);
  } catch (error) {
    console.info(error);
  }
}

/**
 * Empty if the module stopped.
 * @param {{ HEAPU8: Uint8Array, _decoder_buffer: (bytes: number) => number, _decoder_run: () => number }} module
 * @param {Uint8Array} input
 */
function decode(module, input) {
  try {
    const place = module._decoder_buffer(input.length);
    module.HEAPU8.set(input, place);
    const size = module._decoder_run();
    const reply = module._decoder_buffer(size);
    return module.HEAPU8.subarray(reply, reply + size);
  } catch {
    return new Uint8Array();
  }
}
