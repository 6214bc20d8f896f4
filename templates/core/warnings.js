// Warns the user: once on stderr, and on the page for as long as it is true.

import { randomUUID } from "node:crypto";

/** Past this many different texts, more would only be noise. */
const MOST_REMEMBERED = 1000;
const MOST_SHOWN = 100;

/**
 * @callback Standing For a warning about a state, and not an event.
 * @returns {boolean | string} Whether it still holds, or else what is to be said in its place.
 *
 * @typedef {{ id: string, time: number, text: string }} Shown
 */

export class Warnings {
  /** @type {Set<string>} */
  #faults = new Set();
  /** @type {Set<string>} */
  #advice = new Set();
  /** @type {Map<string, { id: string, time: number, standing: Standing }>} */
  #shown = new Map();
  #name;
  #write;

  /**
   * @param {string} name The package's.
   * @param {(text: string) => unknown} [write] The harness's logger is no use: it fills a buffer that nobody sees.
   */
  constructor(name, write = (text) => process.stderr.write(text)) {
    this.#name = name;
    this.#write = write;
  }

  /** @returns {Shown[]} What the page should show now, oldest first. */
  current() {
    const current = [];
    for (const [text, { id, time, standing }] of this.#shown) {
      const stands = standing();
      if (stands === false) {
        this.withdraw(text);
      } else {
        current.push({ id, time, text: stands === true ? text : stands });
      }
    }
    return current;
  }

  /**
   * Warns every time.
   * @param {string} text
   * @param {Standing} [standing]
   */
  report(text, standing) {
    this.withdraw(text);
    this.#show(text, standing);
    this.#print(text);
  }

  /**
   * Warns once while the plugin is mounted.
   * @param {string} text
   * @param {Standing} [standing]
   */
  fault(text, standing) {
    this.#show(text, standing);
    this.#printOnce(text, this.#faults);
  }

  /**
   * Warns once for the present config.
   * @param {string} text
   * @param {Standing} [standing]
   */
  advise(text, standing) {
    this.#show(text, standing);
    this.#printOnce(text, this.#advice);
  }

  /**
   * Takes a warning off the page.
   * @param {string} text
   */
  withdraw(text) {
    this.#shown.delete(text);
  }

  forgetAdvice() {
    for (const text of this.#advice) this.withdraw(text);
    this.#advice.clear();
  }

  /**
   * One that is shown already keeps its id, so that it stays dismissed.
   * @param {string} text
   * @param {Standing} [standing]
   */
  #show(text, standing = () => true) {
    const id = this.#shown.get(text)?.id ?? randomUUID();
    this.#shown.set(text, { id, time: Date.now(), standing });
    if (this.#shown.size <= MOST_SHOWN) return;
    const [oldest] = this.#shown.keys();
    this.withdraw(oldest);
  }

  /**
   * @param {string} text
   * @param {Set<string>} said
   */
  #printOnce(text, said) {
    if (said.has(text) || said.size >= MOST_REMEMBERED) return;
    said.add(text);
    this.#print(text);
  }

  /** @param {string} text */
  #print(text) {
    const oneLine = text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
    this.#write(`[${this.#name}] warning: ${oneLine}\n`);
  }
}
