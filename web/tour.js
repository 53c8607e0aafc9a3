// The tour's card, as real text and controls, and the offer of it to a first visitor. The program runs the tour.
import { element, make } from './dom.js';
import { coloured } from './shaders.js';

/**
 * @typedef {object} Card from App::show_tour. An empty string stands for a part that the step lacks.
 * @property {number} index
 * @property {number} steps
 * @property {string} title
 * @property {string} text
 * @property {string[]} choices
 * @property {number} choice
 * @property {string} slider its label
 * @property {number} along from 0 to 1
 * @property {string} caption the slider's value
 * @property {string} action a button's label
 * @property {string} shader_file
 * @property {string} shader_lines
 * @property {string} costs
 * @property {string} table what Compare has measured
 * @property {boolean} is_sheet
 * @property {number} width
 * @property {number} height
 */

/** @typedef {(kind: 'go' | 'choose' | 'slide' | 'act' | 'leave', value?: number) => void} Ask */

const KINDS = ['none', 'go', 'choose', 'slide', 'act', 'leave']; // As app::TourRequest::Kind.
const SLIDER_STEPS = 100;
const ROOMY_PX = 400; // A lower card, as on a phone, has smaller type.

/**
 * Sets the text only if it differs, so that a selection stays and a screen reader does not repeat it.
 * @param {string} id
 * @param {string} words
 */
function write(id, words) {
  if (element(id).textContent !== words) element(id).textContent = words;
}

/**
 * @param {Card} card
 * @param {Ask} ask
 */
function controlOf(card, ask) {
  if (card.action) return [make('button', { className: 'lit', onclick: () => ask('act') }, card.action)];
  if (!card.slider) {
    return card.choices.map((label, index) => make('button', { onclick: () => ask('choose', index) }, label));
  }
  const input = make('input', { type: 'range', max: `${SLIDER_STEPS}`, value: `${card.along * SLIDER_STEPS}` });
  input.addEventListener('input', () => ask('slide', input.valueAsNumber / SLIDER_STEPS));
  const caption = make('span', { id: 'tour-caption', ariaHidden: 'true' });
  return [make('label', {}, make('span', {}, card.slider), caption, input)];
}

/** @param {number | undefined} step counted from 1 */
function putInAddress(step) {
  const address = new URL(location.href);
  if (step === undefined && !address.searchParams.has('tour')) return;
  if (step === undefined) address.searchParams.delete('tour');
  else address.searchParams.set('tour', `${step}`);
  history.replaceState(history.state, '', address);
}

/**
 * @param {Card} card
 * @param {Ask} ask
 */
function showStep(card, ask) {
  const step = card.index + 1;
  Object.assign(element('tour-link'), { href: `?tour=${step}`, textContent: `Step ${step} of ${card.steps}` });
  write('tour-title', card.title);
  write('tour-text', card.text);
  write('tour-file', `shaders/${card.shader_file}`);
  element('tour-control').replaceChildren(...controlOf(card, ask));
  element('tour-lines').replaceChildren(...coloured(card.shader_lines));
  element('tour-shader').hidden = !card.shader_file;
  element('tour-lesson').hidden = step !== card.steps;
  element('tour-back').toggleAttribute('disabled', step === 1);
  element('tour-next').toggleAttribute('disabled', step === card.steps);
  element('tour-step').scrollTop = 0;
  element('tour-title').focus();
  putInAddress(step);
}

/** @param {Card} card */
function showValues(card) {
  const { classList, style } = element('tour');
  classList.toggle('sheet', card.is_sheet);
  classList.toggle('compact', card.height < ROOMY_PX);
  style.setProperty('--width', `${card.width}px`);
  style.setProperty('--height', `${card.height}px`);
  write('tour-costs', card.costs);
  write('tour-table', card.table);
  const control = element('tour-control');
  card.choices.forEach((_, index) => control.children[index].setAttribute('aria-pressed', `${index === card.choice}`));
  if (!card.slider) return;
  write('tour-caption', card.caption);
  control.querySelector('input')?.setAttribute('aria-valuetext', card.caption);
}

/** Returns whether this browser has not shown this demo before. */
function noteVisit() {
  const key = `zoetrope/visited/${document.body.dataset.demo}`;
  try {
    if (localStorage.getItem(key) !== null) return false;
    localStorage.setItem(key, '');
  } catch {
    // Without a storage every visit is a first one.
  }
  return true;
}

/**
 * @param {(kind: number, value: number) => void} steer
 * @param {HTMLElement} canvas
 */
export function prepareTour(steer, canvas) {
  const offer = element('offer');
  /** @type {Card | null} */
  let shown = null;
  /** @type {Ask} */
  const ask = (kind, value = 0) => steer(KINDS.indexOf(kind), value);

  /** @param {number} by */
  function turn(by) {
    const index = (shown?.index ?? 0) + by;
    if (shown && index >= 0 && index < shown.steps) ask('go', index);
  }

  /** @type {Record<string, () => void>} */
  const keys = { PageDown: () => turn(1), PageUp: () => turn(-1), Escape: () => ask('leave') };
  element('tour').addEventListener('keydown', (event) => {
    if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  element('tour-next').onclick = keys.PageDown;
  element('tour-back').onclick = keys.PageUp;
  element('tour-leave').onclick = keys.Escape;
  element('tour-shader').ontoggle = () => element('tour-shader').scrollIntoView({ block: 'nearest' });
  element('offer-take').onclick = () => ask('go');
  element('about-tour').onclick = () => {
    /** @type {HTMLDialogElement} */ (element('about')).close();
    ask('go');
  };
  element('offer-decline').onclick = () => {
    offer.hidden = true;
    canvas.focus();
  };
  // Hide the offer once the visitor starts using the demo.
  const withdraw = () => (offer.hidden = true);
  canvas.addEventListener('pointerdown', () => setTimeout(withdraw, 6000), { once: true });
  document.addEventListener('drop', withdraw);

  return {
    /** @param {Card | null} card */
    show(card) {
      const before = shown;
      shown = card;
      element('tour').hidden = !card;
      if (card) {
        withdraw();
        if (card.index !== before?.index) showStep(card, ask);
        showValues(card);
      } else if (before) {
        putInAddress(undefined);
        canvas.focus();
      }
    },

    /**
     * Call once the demo is running.
     * @param {() => boolean} showsMessages whose card the offer would cover
     */
    begin(showsMessages) {
      offer.hidden = document.body.classList.contains('bare') || !noteVisit() || shown !== null;
      const giveWay = () => {
        if (offer.hidden) return;
        offer.classList.toggle('waiting', showsMessages());
        setTimeout(giveWay, 500);
      };
      giveWay();
      if (!shown) canvas.focus();
    },
  };
}
