// A bake's files, from a folder on a server or from a zip.
import { unzipSync } from 'three/addons/libs/fflate.module.js';

export const MANIFEST = 'bake.json';

/** @typedef {{ folder: string, bytes: (name: string) => Promise<ArrayBuffer> }} Files */

/**
 * Resolves to what `work` does. If that fails, the error names the file.
 * @template T
 * @param {string} file
 * @param {() => T | Promise<T>} work
 */
export async function naming(file, work) {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** @param {URL} url */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @param {ArrayBuffer} archive
 * @param {string} name
 * @returns {Files}
 */
function filesInZip(archive, name) {
  const entries = unzipSync(new Uint8Array(archive));
  const manifest = Object.keys(entries).find((entry) => entry.split('/').at(-1) === MANIFEST);
  if (!manifest) throw new Error(`holds no ${MANIFEST}`);
  const within = manifest.slice(0, -MANIFEST.length);
  return {
    folder: `${name}/${within}`,
    async bytes(file) {
      if (!Object.hasOwn(entries, within + file)) throw new Error('is not in the archive');
      return entries[within + file].slice().buffer;
    },
  };
}

/**
 * @param {string | URL | Blob} source
 * @returns {Promise<Files>}
 */
export async function openFiles(source) {
  if (source instanceof Blob) {
    const name = source instanceof File ? source.name : 'zip';
    return naming(name, async () => filesInZip(await source.arrayBuffer(), name));
  }
  const url = new URL(source, globalThis.document?.baseURI ?? location.href);
  if (/\.zip$/i.test(url.pathname)) return naming(url.href, async () => filesInZip(await download(url), url.href));
  if (!url.pathname.endsWith(`/${MANIFEST}`)) url.pathname = url.pathname.replace(/\/?$/, '/');
  return { folder: new URL('.', url).href, bytes: (file) => download(new URL(encodeURIComponent(file), url)) };
}
