// Measures time while this process is awake. The hours that a laptop sleeps must not count against a sidecar.

/** A gap longer than this between two looks at the clock counts as this much. */
const LONGEST_STEP_MS = 250;

/**
 * Runs an action after a delay. It does not keep the process alive.
 * @param {number} delayMs
 * @param {() => void} action
 * @returns {() => void} Calls it off.
 */
export function afterAwake(delayMs, action) {
  /** @type {NodeJS.Timeout} */
  let timer;
  /** @param {number} remainingMs */
  function wait(remainingMs) {
    if (remainingMs <= LONGEST_STEP_MS) {
      timer = setTimeout(action, remainingMs).unref();
    } else {
      timer = setTimeout(wait, LONGEST_STEP_MS, remainingMs - LONGEST_STEP_MS).unref();
    }
  }
  wait(delayMs);
  return () => clearTimeout(timer);
}

/**
 * Waits for a promise, but no longer than a limit.
 * @param {number} limitMs
 * @param {Promise<unknown>} promise
 * @returns {Promise<void>}
 */
export function waitAtMost(limitMs, promise) {
  return new Promise((resolve) => {
    const callOff = afterAwake(limitMs, resolve);
    const settle = () => {
      callOff();
      resolve();
    };
    promise.then(settle, settle);
  });
}

/** For a wait that blocks the event loop, where no timer fires. It must be read often. */
export class Stopwatch {
  #lastRead = performance.now();
  #elapsedMs = 0;

  read() {
    const now = performance.now();
    this.#elapsedMs += Math.min(now - this.#lastRead, LONGEST_STEP_MS);
    this.#lastRead = now;
    return this.#elapsedMs;
  }
}

/** @param {number} ms */
export function inSeconds(ms) {
  return `${Number((ms / 1000).toFixed(3))} s`;
}
