// Teaches Assets to load what `zoetrope-patch --pack` writes.
import { copySearchParams, DOMAdapter, ExtensionType, ImageSource, path } from 'pixi.js';

import { Pack } from './pack.js';

/** @import { LoaderParser } from 'pixi.js' */

const NEWEST_VERSION = 1;

/**
 * PixiJS's own texture loader would premultiply the colour a second time.
 * @param {string} url
 */
async function loadPage(url) {
  try {
    const response = await DOMAdapter.get().fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const resource = await createImageBitmap(await response.blob(), {
      premultiplyAlpha: 'none',
      colorSpaceConversion: 'none',
    });
    return new ImageSource({ resource, label: url, alphaMode: 'premultiplied-alpha', scaleMode: 'linear' });
  } catch (cause) {
    throw new Error(`${url}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** @type {LoaderParser} */
export const packLoader = {
  id: 'zoetrope-pack',
  name: 'zoetropePack',
  extension: ExtensionType.LoadParser,

  testParse: async (asset) => asset?.format === 'zoetrope-patch',

  async parse(manifest, { src = '' } = {}) {
    if (manifest.version > NEWEST_VERSION)
      throw new Error(`${src}: is version ${manifest.version}, and this player reads up to ${NEWEST_VERSION}`);
    const load = (/** @type {string[]} */ names = []) =>
      Promise.all(names.map((name) => loadPage(copySearchParams(path.join(path.dirname(src), name), src))));
    const levels = manifest.levels.map(async (/** @type {{ pages: string[], index_pages?: string[] }} */ level) => {
      const [pages, indexPages] = await Promise.all([load(level.pages), load(level.index_pages)]);
      return { ...level, pages, indexPages };
    });
    return new Pack(manifest, await Promise.all(levels));
  },

  unload: async (pack) => pack.destroy(),
};
