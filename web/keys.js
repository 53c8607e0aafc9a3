// Shares keys out between the browser and SDL, which would take them all.

/** @param {KeyboardEvent} event */
function belongsToBrowser({ key, ctrlKey, metaKey, altKey }) {
  if (/^F\d+$/.test(key)) return key !== 'F9';
  if (altKey && /^(ArrowLeft|ArrowRight|Home|d)$/.test(key)) return true;
  if (metaKey && /^(ArrowLeft|ArrowRight|[[\]qhmn,])$/.test(key)) return true;
  return key === 'Tab' || ((ctrlKey || metaKey) && /^[vrltwfij0-9=+-]$/i.test(key));
}

/**
 * Call it before SDL starts to listen.
 * @param {HTMLElement} canvas
 */
export function shareKeys(canvas) {
  /**
   * macOS sends no key-up while Cmd is down, so ours stand in for them.
   * @type {Map<string, KeyboardEvent>}
   */
  const down = new Map();

  /** @param {KeyboardEvent} pressed */
  function release({ key, code, keyCode }) {
    canvas.dispatchEvent(new KeyboardEvent('keyup', { key, code, keyCode }));
  }

  canvas.addEventListener('keydown', (event) => {
    if (belongsToBrowser(event)) return event.stopImmediatePropagation();
    if (event.metaKey) event.preventDefault(); // SDL does this for Ctrl alone.
    if (event.metaKey && !event.repeat && down.has(event.code)) release(event);
    if (!/^(Meta|Control|Shift|Alt)$/.test(event.key)) down.set(event.code, event);
  });
  canvas.addEventListener('keyup', (event) => {
    down.delete(event.code);
    if (event.key === 'Meta') down.forEach(release);
  });
  canvas.addEventListener('blur', () => down.forEach(release));
}
