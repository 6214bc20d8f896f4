// Warns the user on stderr, and says each thing once.

/** Past this many different texts, more would only be noise. */
const MOST_REMEMBERED = 1000;

export class Warnings {
  /** @type {Set<string>} */
  #faults = new Set();
  /** @type {Set<string>} */
  #advice = new Set();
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

  /**
   * Warns every time.
   * @param {string} text
   */
  report(text) {
    const oneLine = text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
    this.#write(`[${this.#name}] warning: ${oneLine}\n`);
  }

  /**
   * Warns once while the plugin is mounted.
   * @param {string} text
   */
  fault(text) {
    this.#reportOnce(text, this.#faults);
  }

  /**
   * Warns once for the present config.
   * @param {string} text
   */
  advise(text) {
    this.#reportOnce(text, this.#advice);
  }

  forgetAdvice() {
    this.#advice.clear();
  }

  /**
   * @param {string} text
   * @param {Set<string>} said
   */
  #reportOnce(text, said) {
    if (said.has(text) || said.size >= MOST_REMEMBERED) return;
    said.add(text);
    this.report(text);
  }
}
