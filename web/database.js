// The browser's own database, which holds drafts and the files that one demo hands to another.

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

function connect() {
  connection ??= new Promise((done, fail) => {
    const opening = indexedDB.open('zoetrope');
    opening.onupgradeneeded = () => opening.result.createObjectStore('files');
    opening.onerror = () => fail(opening.error);
    opening.onsuccess = () => {
      opening.result.onclose = opening.result.onversionchange = () => {
        opening.result.close();
        connection = undefined;
      };
      done(opening.result);
    };
  });
  return connection;
}

/**
 * Runs `use` in one transaction. Resolves to what it returns once that is complete, and rejects if the browser's
 * storage is full or switched off.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Result} use
 * @returns {Promise<Result>}
 */
export async function inStore(mode, use) {
  const transaction = (await connect()).transaction('files', mode);
  return new Promise((done, fail) => {
    const result = use(transaction.objectStore('files'));
    transaction.oncomplete = () => done(result);
    transaction.onabort = () => fail(transaction.error);
  });
}

/**
 * For the storage that a browser may refuse to a page altogether.
 * @template Result
 * @param {() => Result} use
 * @param {Result} refused
 */
export function orElse(use, refused) {
  try {
    return use();
  } catch {
    return refused;
  }
}

/**
 * Adds to what this place in the tab's history holds. Returns false if the browser has no room for it.
 * @param {object} values
 */
export const keepInHistory = (values) =>
  orElse(() => {
    history.replaceState({ ...history.state, ...values }, '');
    return true;
  }, false);

/** Later ones sort after earlier ones. */
export const uniqueId = () => `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
