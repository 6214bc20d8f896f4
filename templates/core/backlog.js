// The events that wait for Go to handle them, one at a time and in order.

import { waitAtMost } from "../bridge/clock.js";

const LIMITS = { events: 10_000, bytes: 16 * 1024 * 1024 };

/**
 * @typedef {object} Event
 * @property {string} kind What to call it, if it is lost.
 * @property {number} bytes
 * @property {() => Promise<unknown>} deliver It never rejects.
 */

export class Backlog {
  /**
   * The first is being handled.
   * @type {Event[]}
   */
  #events = [];
  #bytes = 0;
  /** @type {Map<string, number>} */
  #lost = new Map();
  #overflowing = false;
  #delivering = Promise.resolve();
  #report;
  #limits;

  /**
   * @param {(text: string) => void} report
   * @param {{ events: number, bytes: number }} [limits]
   */
  constructor(report, limits = LIMITS) {
    this.#report = report;
    this.#limits = limits;
  }

  /** @param {Event} event */
  add(event) {
    const waiting = this.#events.length;
    if (waiting > 0 && (waiting >= this.#limits.events || this.#bytes + event.bytes > this.#limits.bytes)) {
      if (!this.#overflowing)
        this.#report(`is ${counted(waiting)} behind, so new ones are dropped while there is no room`);
      this.#overflowing = true;
      this.#lose(event);
      return;
    }
    this.#events.push(event);
    this.#bytes += event.bytes;
    if (waiting === 0) this.#delivering = this.#deliverAll();
  }

  /**
   * Delivers what it can in the time, and reports the rest.
   * @param {number} limitMs
   */
  async drain(limitMs) {
    await waitAtMost(limitMs, this.#delivering);
    for (const event of this.#events.splice(0)) this.#lose(event);
    this.#reportLost("was stopped, and dropped");
  }

  async #deliverAll() {
    while (this.#events.length > 0) {
      const [event] = this.#events;
      await event.deliver();
      if (this.#events[0] !== event) return; // drain has given it up
      this.#events.shift();
      this.#bytes -= event.bytes;
    }
    this.#reportLost("has caught up, and dropped");
  }

  /** @param {Event} event */
  #lose({ kind }) {
    this.#lost.set(kind, (this.#lost.get(kind) ?? 0) + 1);
  }

  /** @param {string} occasion */
  #reportLost(occasion) {
    if (this.#lost.size === 0) return;
    const total = [...this.#lost.values()].reduce((sum, count) => sum + count);
    const kinds = [...this.#lost].map(([kind, count]) => `${count} ${kind}`);
    this.#report(`${occasion} ${counted(total)}: ${kinds.join(", ")}`);
    this.#lost.clear();
    this.#overflowing = false;
  }
}

/** @param {number} count */
function counted(count) {
  return count === 1 ? "1 event" : `${count} events`;
}
