// The page's half of app/files/storage.hpp. A browser may refuse any use of its storage, so nothing here throws.

/** @param {string} key */
const isBookmark = (key) => key.endsWith('/bookmark');

/**
 * @template Result
 * @param {() => Result} use
 * @param {Result} refused
 */
function orElse(use, refused) {
  try {
    return use();
  } catch {
    return refused;
  }
}

export const storage = {
  /** @param {string} prefix is left off the keys */
  keys: (prefix) =>
    orElse(() => Object.keys(localStorage), [])
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length)),

  /**
   * @param {string} key
   * @returns {string | null}
   */
  read: (key) => orElse(() => (isBookmark(key) ? (history.state?.bookmark ?? '') : localStorage.getItem(key)), null),

  /**
   * Returns whether it worked.
   * @param {string} key
   * @param {string | null} text null removes it
   */
  write: (key, text) =>
    orElse(() => {
      if (isBookmark(key)) history.replaceState({ bookmark: text }, '');
      else if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return true;
    }, false),
};
