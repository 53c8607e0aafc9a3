// Carries one file from a demo's page to another's. It waits in the database, and then stays with the new page's
// place in the tab's history, so each tab has its own.
import { inStore, keepInHistory, uniqueId } from './database.js';

/** The query parameter that makes a page open that file. */
export const HANDED_OVER = 'handed-over';

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * Leaves this page for the demo's.
 * @param {string} demo
 * @param {string} query options for it, each after an ampersand
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export async function handOver(demo, query, path, contents) {
  const id = uniqueId();
  await inStore('readwrite', (store) => {
    store.delete(IDBKeyRange.bound(`${HANDED_OVER}0`, HANDED_OVER + (Date.now() - DAY_MS))); // Never collected.
    store.put({ path, contents }, HANDED_OVER + id);
  }).catch(() => {
    throw new Error(`${path}: cannot be handed over, as the browser's storage is full or switched off`);
  });
  location.assign(`../${demo}/?${HANDED_OVER}=${id}${query}`);
}

/**
 * @param {string} id
 * @returns {Promise<import('./files.js').NamedFile[]>}
 */
export async function handedFiles(id) {
  let file = history.state?.handedOver;
  if (!file) {
    file = (await inStore('readonly', (store) => store.get(HANDED_OVER + id))).result;
    if (!file) throw new Error('This address opens a file that another demo handed to another tab.');
    if (keepInHistory({ handedOver: file })) await inStore('readwrite', (store) => store.delete(HANDED_OVER + id));
  }
  return [{ path: file.path, blob: new Blob([file.contents]) }];
}
