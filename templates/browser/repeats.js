// Makes a double click act once. Its second half would land on whatever the first has moved under the pointer.

/** The time within which systems count two clicks as one double click. */
export const DOUBLE_CLICK_MS = 500;
const SAME_SPOT_PX = 24;
const PRESSES = /** @type {const} */ (["mousedown", "click", "keydown"]);

/**
 * Drops the repeats of a click on a button, wherever on the page they land, until the user does something else.
 * @param {MouseEvent} click
 * @param {boolean} byTime Also those that the browser does not count as repeats, which on a touch screen may be all.
 */
export function dropRepeatsOf(click, byTime) {
  /** @param {MouseEvent | KeyboardEvent} event */
  function isRepeat(event) {
    if (event instanceof KeyboardEvent) return event.repeat;
    const distance = Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY);
    const isHasty = distance < SAME_SPOT_PX && event.timeStamp - click.timeStamp < DOUBLE_CLICK_MS;
    return event.detail > 1 || (byTime && isHasty);
  }

  const watch = new AbortController();
  /** @param {MouseEvent | KeyboardEvent} event */
  function onPress(event) {
    if (!isRepeat(event)) {
      watch.abort();
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const type of PRESSES) window.addEventListener(type, onPress, { capture: true, signal: watch.signal });
}
