// The time from a spawn or a change of config until the Go code has taken that config.

import { afterAwake, waitAtMost } from "./clock.js";

/** How long a startup may hold up anything that is not the plugin's own. */
export const START_GRACE_MS = 3000;

export class Startup {
  #finish = Promise.withResolvers();
  #endOfGrace = Promise.withResolvers();
  #callOffGrace;
  #onOverdue;
  #overdue = false;

  /** @param {() => void} onOverdue Called once, when the grace runs out. */
  constructor(onOverdue) {
    this.#onOverdue = onOverdue;
    this.#callOffGrace = afterAwake(START_GRACE_MS, () => this.endGrace());
  }

  get overdue() {
    return this.#overdue;
  }

  /**
   * Waits until it has succeeded or failed.
   * @param {number} [limitMs] By default, what is left of the grace that all callers share.
   * @returns {Promise<unknown>}
   */
  wait(limitMs) {
    if (limitMs === undefined) return this.#endOfGrace.promise;
    if (limitMs === Number.POSITIVE_INFINITY) return this.#finish.promise;
    return waitAtMost(limitMs, this.#finish.promise);
  }

  endGrace() {
    if (this.#overdue) return;
    this.#overdue = true;
    this.#callOffGrace();
    this.#endOfGrace.resolve(undefined);
    this.#onOverdue();
  }

  finish() {
    this.#callOffGrace();
    this.#endOfGrace.resolve(undefined);
    this.#finish.resolve(undefined);
  }
}
