import { messageOf } from "../bridge/errors.js";

/** Stands in for a background process, which the harness wants at once, until the real one can be started. */
export class DeferredProcess {
  /** @type {any} */
  #real;
  #stopped = false;
  #preface = "";
  #preparing = new AbortController();

  /**
   * @param {(signal: AbortSignal) => Promise<{ spec: object, notice?: string }>} prepare
   * @param {(spec: object) => any} start
   */
  constructor(prepare, start) {
    this.done = prepare(this.#preparing.signal)
      .then(({ spec, notice }) => {
        if (this.#stopped) return undefined;
        if (notice) this.#preface = `${notice}\n`;
        this.#real = start(spec);
        return this.#real.done;
      })
      .catch((error) => {
        this.#stopped = true;
        this.#preface += `The command did not start: ${messageOf(error)}\n`;
      });
  }

  get status() {
    return this.#real?.status ?? (this.#stopped ? "killed" : "running");
  }

  get exitCode() {
    return this.#real?.exitCode ?? null;
  }

  get signal() {
    return this.#real?.signal ?? null;
  }

  get sandbox() {
    return this.#real?.sandbox;
  }

  readOutput() {
    const read = this.#real?.readOutput() ?? { delta: "", lossy: false };
    const delta = this.#preface + read.delta;
    this.#preface = "";
    return { ...read, delta };
  }

  kill() {
    if (this.#real) return this.#real.kill();
    if (this.#stopped) return false;
    this.#stopped = true;
    this.#preparing.abort();
    return true;
  }
}
