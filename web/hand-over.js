// Carries one file from a demo's page to another's, through the browser's own database.

/** The query parameter that makes a page open that file. */
export const HANDED_OVER = 'handed-over';

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} use
 * @returns {Promise<Result>}
 */
function inStore(mode, use) {
  return new Promise((done, fail) => {
    const refuse = () => fail(new Error("the browser's storage: is full or switched off; export the file instead"));
    const opening = indexedDB.open('zoetrope');
    opening.onupgradeneeded = () => opening.result.createObjectStore('files');
    opening.onerror = refuse;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('files', mode);
      const request = use(transaction.objectStore('files'));
      transaction.oncomplete = () => done(request.result);
      transaction.onabort = refuse;
      opening.result.close();
    };
  });
}

/**
 * Leaves this page for the demo's.
 * @param {string} demo
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} contents
 */
export async function handOver(demo, path, contents) {
  await inStore('readwrite', (store) => store.put({ path, contents }, HANDED_OVER));
  location.assign(`../${demo}/?${HANDED_OVER}`);
}

/** @returns {Promise<import('./files.js').NamedFile[]>} */
export async function handedFiles() {
  const file = await inStore('readonly', (store) => store.get(HANDED_OVER));
  if (!file) throw new Error('This address opens a file that another demo handed over, and this browser has none.');
  return [{ path: file.path, blob: new Blob([file.contents]) }];
}
