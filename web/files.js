// Files into and out of a page: drops, the picker, addresses and downloads.
import { make } from './dom.js';

/** @typedef {{ path: string, blob: Blob }} NamedFile */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const blob = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // A reader gives a large folder in several batches.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return files;
    for (const child of batch) if (!child.name.startsWith('.')) files.push(...(await filesUnder(child)));
  }
}

/**
 * @param {Iterable<File>} files
 * @returns {NamedFile[]}
 */
const named = (files) => [...files].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file }));

/**
 * Call it during the drop event: the transfer is empty afterwards.
 * @param {DataTransfer} transfer
 * @returns {Promise<NamedFile[]>}
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return named(transfer.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/**
 * @param {string} extensions as in ".glb,.gltf"
 * @param {boolean} folder
 * @returns {Promise<NamedFile[]>} none if the user cancels
 */
export function pickedFiles(extensions, folder) {
  // iOS greys out every extension that it does not know, such as .glb. An iPad calls itself a Mac.
  const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  const accept = isIos ? '' : extensions;
  const input = make('input', {
    id: 'picker',
    type: 'file',
    hidden: true,
    multiple: true,
    webkitdirectory: folder,
    accept,
  });
  // Safari may drop the events of an input that is not in the document.
  document.getElementById('picker')?.remove();
  document.body.append(input);
  return new Promise((done) => {
    input.onchange = input.oncancel = () => done(named(input.files ?? []));
    input.click();
  });
}

/**
 * A link must not make the page ask other sites for anything, so only its own site is read.
 * @param {string} address
 * @returns {Promise<NamedFile>}
 */
export async function fetchedFile(address) {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin) throw new Error(`${address}: only files on this site open by address`);
  const response = await fetch(url, { mode: 'same-origin' });
  if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
  return {
    path: decodeURIComponent(url.pathname.slice(url.pathname.lastIndexOf('/') + 1)),
    blob: await response.blob(),
  };
}

/**
 * Resolves to the contents at each address. `onProgress` hears what share has arrived, if the server lets that be
 * known: with compression, its length counts other bytes than arrive.
 * @param {string[]} addresses
 * @param {(share: number) => void} onProgress
 */
export async function fetchWithProgress(addresses, onProgress) {
  const responses = await Promise.all(addresses.map((address) => fetch(address)));
  const sizes = responses.map(({ headers }) =>
    headers.has('content-encoding') ? NaN : Number(headers.get('content-length') ?? NaN),
  );
  const total = sizes.reduce((sum, size) => sum + size);
  let loaded = 0;
  return Promise.all(
    responses.map(async ({ ok, body, status }, index) => {
      if (!ok || !body) throw new Error(`${addresses[index]}: the server answered ${status}`);
      const reader = body.getReader();
      const chunks = [];
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        chunks.push(read.value);
        loaded += read.value.length;
        if (total > 0) onProgress(loaded / total);
      }
      return new Uint8Array(await new Blob(chunks).arrayBuffer());
    }),
  );
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export function download(name, contents) {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
