// Keeps a sidecar running on the latest config: it starts it, configures it, and starts it again when it ends.

import { Child } from "./child.js";
import { afterAwake, inSeconds } from "./clock.js";
import { Connection } from "./connection.js";
import { Code, codeOf, messageOf } from "./errors.js";
import { Startup } from "./startup.js";

const FIRST_START_DEADLINE_MS = 60_000;
const FIRST_RESTART_DELAY_MS = 25;
const LONGEST_RESTART_DELAY_MS = 30_000;
/** A run that served for this long is restarted promptly, whatever came before it. */
const STEADY_MS = 3000;

/**
 * @typedef {object} Observer Any of these may be called from inside a blocked call.
 * @property {(refusal?: string) => void} configured Go has taken the latest config, or refused it.
 * @property {() => void} overdue A startup has used up its grace, and goes on.
 * @property {(cause: string, hadServed: boolean) => void} down
 * @property {(line: string) => void} printed
 *
 * @typedef {object} Run
 * @property {Child} child
 * @property {Connection} connection
 * @property {boolean} greeted
 * @property {boolean} configuring
 * @property {boolean} accepted Whether it took the last config that it was sent.
 * @property {number} [servingSince]
 */

export class Supervisor {
  /** @type {Run | undefined} */
  run;
  /** @type {Startup | undefined} */
  startup;
  /**
   * Why the last run ended, or could not begin.
   * @type {string | undefined}
   */
  lastEnd;

  #program;
  #host;
  #observer;

  /** Boxed, so that each change is told from the last by identity. */
  #latest = { config: /** @type {object | null} */ (null), isSlow: false };
  /** @type {Map<string, unknown>} */
  #facts = new Map();

  #startDeadlineMs = FIRST_START_DEADLINE_MS;
  #callOffStartDeadline = () => {};
  #restartDelayMs = FIRST_RESTART_DELAY_MS;
  #callOffRestart = () => {};
  #stopped = false;

  /**
   * @param {() => { file: string, argv0: string }} program It throws the reason if there is none to run.
   * @param {import("./connection.js").Host} host
   * @param {Observer} observer
   */
  constructor(program, host, observer) {
    this.#program = program;
    this.#host = host;
    this.#observer = observer;
  }

  /** @returns {string | undefined} Why the plugin's code cannot be asked anything just now. */
  get whyUnavailable() {
    if (this.#stopped) return "it is being unloaded";
    if (!this.run) return "its Go process is not running";
    if (this.#latest.config === null) return "its config is invalid";
    if (this.startup) return "it is still starting";
    if (!this.run.accepted) return "its config was not accepted";
    return undefined;
  }

  start() {
    try {
      const child = new Child(this.#program(), {
        greeted: () => this.#greeted(),
        heard: (line) => this.run?.connection.receive(line),
        printed: this.#observer.printed,
        ended: (cause) => this.#ended(cause),
      });
      const connection = new Connection(child, this.#host);
      this.run = { child, connection, greeted: false, configuring: false, accepted: false };
    } catch (error) {
      this.#ended(messageOf(error));
      return;
    }
    this.#beginStartup();
    this.#setStartDeadline();
  }

  /** @param {object | null} config With null, the plugin's code is closed, and nothing takes its place. */
  configure(config) {
    this.#latest = { config, isSlow: false };
    if (!this.run || this.#stopped) return;
    this.#beginStartup();
    this.#sendConfig(this.run);
  }

  /**
   * Tells this run something, and every later run too.
   * @param {string} method
   * @param {unknown} fact
   */
  announce(method, fact) {
    this.#facts.set(method, fact);
    if (this.run?.greeted) this.run.connection.notify(method, fact);
  }

  /** @returns {Promise<string | undefined>} A complaint, if it had to be killed. */
  async stop() {
    this.#stopped = true;
    this.#callOffRestart();
    this.#finishStartup();
    return this.run?.child.stop();
  }

  #beginStartup() {
    this.startup ??= new Startup(() => {
      this.#latest.isSlow = true;
      this.#observer.overdue();
    });
    // Otherwise each restart of a slow starter would hold the harness up in vain.
    if (this.#latest.isSlow) this.startup.endGrace();
  }

  #finishStartup() {
    this.#callOffStartDeadline();
    this.startup?.finish();
    this.startup = undefined;
  }

  #setStartDeadline() {
    const deadlineMs = this.#startDeadlineMs;
    this.#callOffStartDeadline();
    this.#callOffStartDeadline = afterAwake(deadlineMs, () => {
      // So that code which is slow, and not stuck, starts in the end.
      this.#startDeadlineMs *= 2;
      this.run?.child.kill(`did not start within ${inSeconds(deadlineMs)}`);
    });
  }

  #greeted() {
    if (!this.run || this.#stopped) return;
    this.run.greeted = true;
    for (const [method, fact] of this.#facts) this.run.connection.notify(method, fact);
    this.#sendConfig(this.run);
  }

  /**
   * One at a time. Of the changes that come meanwhile, only the last is sent.
   * @param {Run} run
   */
  #sendConfig(run) {
    if (!run.greeted || run.configuring) return;
    const sent = this.#latest;
    run.configuring = true;
    this.#setStartDeadline();
    run.connection.request({ method: "$configure", input: sent.config }, ({ error }) => {
      run.configuring = false;
      if (this.#stopped || codeOf(error) === Code.unavailable) return;
      if (sent !== this.#latest) {
        this.#sendConfig(run);
        return;
      }
      run.accepted = !error;
      run.servingSince ??= performance.now();
      this.#finishStartup();
      this.#observer.configured(error?.message);
    });
  }

  /** @param {string} cause */
  #ended(cause) {
    const { run } = this;
    this.run = undefined;
    this.lastEnd = cause;
    this.#finishStartup();
    run?.connection.close(cause);
    if (this.#stopped) return;
    this.#observer.down(cause, run?.servingSince !== undefined);

    const servedMs = run?.servingSince === undefined ? 0 : performance.now() - run.servingSince;
    if (servedMs > STEADY_MS) this.#restartDelayMs = FIRST_RESTART_DELAY_MS;
    this.#callOffRestart = afterAwake(this.#restartDelayMs, () => this.start());
    this.#restartDelayMs = Math.min(this.#restartDelayMs * 2, LONGEST_RESTART_DELAY_MS);
  }
}
