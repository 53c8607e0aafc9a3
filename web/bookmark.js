// Where a page left off, kept with its place in the tab's history: a reload and Back find it, and a link does not.
import { keepInHistory, orElse, uniqueId } from './database.js';

/** Names this load of the page. The tab's session storage has it from when the page is left until it is taken up. */
const load = `zoetrope/left/${uniqueId()}`;

addEventListener(
  'pagehide',
  () => history.state?.load === load && orElse(() => sessionStorage.setItem(load, ''), null),
);
addEventListener('pageshow', () => orElse(() => sessionStorage.removeItem(load), null));

export const bookmark = {
  /** @returns {string | null} */
  read: () => history.state?.bookmark ?? null,

  /** False in a duplicated tab, whose original goes on. */
  inherit: () =>
    orElse(() => {
      const isLeft = sessionStorage.getItem(history.state?.load) !== null;
      sessionStorage.removeItem(history.state?.load);
      return isLeft;
    }, false),

  /** @param {string} text whose first line must be kept, even if the rest is too long */
  write: (text) => keepInHistory({ bookmark: text, load }) || keepInHistory({ bookmark: text.split('\n', 1)[0], load }),
};
