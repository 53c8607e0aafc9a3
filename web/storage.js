// The page's half of app/files/storage.hpp: a copy of one demo's records, which the program reads without waiting,
// and which the database follows.
import { inStore, orElse } from './database.js';

export class Records {
  /** @type {Map<string, string>} */
  #texts = new Map();
  /**
   * The writes that the database has yet to take.
   * @type {Map<string, { replaced: string, refused: boolean }>}
   */
  #unstored = new Map();
  #prefix;
  #otherTabs;

  /** Hears of another tab's changes, and of a record that is refused or no longer is. */
  onChange = () => {};

  /** @param {string} demo */
  constructor(demo) {
    this.#prefix = `zoetrope/${demo}/`;
    this.#otherTabs = new BroadcastChannel(this.#prefix);
  }

  /** @param {string} demo */
  static async open(demo) {
    const records = new Records(demo);
    records.#otherTabs.onmessage = ({ data }) => void records.#load(data);
    addEventListener('pageshow', ({ persisted }) => void (persisted && records.#load()));
    addEventListener('beforeunload', (event) => records.#unstored.size > 0 && event.preventDefault());
    await records.#load();
    await records.#takeFromLocalStorage();
    return records;
  }

  /** Whether a write is under way. */
  get busy() {
    return [...this.#unstored.values()].some(({ refused }) => !refused);
  }

  /** @param {boolean} refusedOnly */
  keys(refusedOnly) {
    return [...this.#texts.keys()].filter((key) => !refusedOnly || this.#unstored.get(key)?.refused);
  }

  /**
   * @param {string} key
   * @param {boolean} firstLineOnly
   */
  read(key, firstLineOnly) {
    const text = this.#texts.get(key);
    return (firstLineOnly ? text?.split('\n', 1)[0] : text) ?? null;
  }

  /**
   * @param {string} key
   * @param {string} text
   * @param {string} replaced
   */
  async write(key, text, replaced) {
    const earlier = this.#unstored.get(key);
    const attempt = { replaced: earlier?.replaced ?? replaced, refused: false };
    this.#texts.set(key, text).delete(replaced);
    this.#unstored.set(key, attempt);
    attempt.refused = !(await this.#change([attempt.replaced], key, text));
    if (!attempt.refused && this.#unstored.get(key) === attempt) this.#unstored.delete(key);
    if (attempt.refused || earlier) this.onChange();
    if (!attempt.refused) this.#tryAgain();
  }

  /** @param {string} key */
  async erase(key) {
    const gone = [key, this.#unstored.get(key)?.replaced ?? ''];
    this.#texts.delete(key);
    this.#unstored.delete(key);
    orElse(() => localStorage.removeItem(this.#prefix + key), null);
    await this.#change(gone);
    this.#tryAgain();
  }

  #tryAgain() {
    for (const key of this.keys(true)) void this.write(key, this.#texts.get(key) ?? '', '');
  }

  /**
   * Does all or nothing, and resolves to which.
   * @param {string[]} gone
   * @param {string} key
   * @param {string} text
   */
  async #change(gone, key = '', text = '') {
    try {
      await inStore('readwrite', (store) => {
        if (key) store.put(text, this.#prefix + key);
        for (const other of gone.filter(Boolean)) store.delete(this.#prefix + other);
      });
    } catch {
      return false;
    }
    this.#otherTabs.postMessage([key, ...gone].filter(Boolean));
    return true;
  }

  /** @param {string[]} [keys] by default, all */
  async #load(keys) {
    try {
      if (!keys) {
        const range = IDBKeyRange.bound(this.#prefix, `${this.#prefix}\uffff`);
        const stored = (await inStore('readonly', (store) => store.getAllKeys(range))).result;
        keys = [...this.#texts.keys(), ...stored.map((key) => `${key}`.slice(this.#prefix.length))];
      }
      const wanted = [...new Set(keys)];
      const requests = await inStore('readonly', (store) => wanted.map((key) => store.get(this.#prefix + key)));
      const ours = new Set([...this.#unstored].flatMap(([key, { replaced }]) => [key, replaced]));
      for (const [index, key] of wanted.entries()) {
        if (ours.has(key)) continue;
        if (requests[index].result === undefined) this.#texts.delete(key);
        else this.#texts.set(key, requests[index].result);
      }
      this.onChange();
    } catch {
      // Without a database there is nothing to read, and each write is refused.
    }
  }

  /** Released versions stored drafts there. Each leaves it only once the database has it. */
  async #takeFromLocalStorage() {
    for (const [name, text] of orElse(() => Object.entries(localStorage), [])) {
      if (!name.startsWith(this.#prefix)) continue;
      let key = name.slice(this.#prefix.length);
      while ((this.#texts.get(key) ?? text) !== text) key += '-again';
      this.#texts.set(key, text);
      if (await this.#change([], key, text)) localStorage.removeItem(name);
    }
  }
}
