// A plugin's Go half as its seams see it: something to ask, which tells the user when it cannot be asked.

import { call, callBlocking, exchangeBlocking } from "../bridge/calls.js";
import { inSeconds } from "../bridge/clock.js";
import { START_GRACE_MS } from "../bridge/startup.js";
import { Supervisor } from "../bridge/supervisor.js";

/**
 * @typedef {import("../bridge/connection.js").Request} Request
 *
 * @typedef {object} Surroundings
 * @property {import("../bridge/programs.js").Programs} programs
 * @property {import("../bridge/connection.js").Host} host
 * @property {import("./warnings.js").Warnings} warnings
 * @property {boolean} guards Whether the plugin has a seam that refuses.
 * @property {() => void} onChange Its answers may have changed.
 */

export class Sidecar {
  #supervisor;
  #warnings;
  #guards;
  /** @type {import("./config.js").Problem[]} */
  #faultsOfConfig = [];
  /**
   * Those, and Go's refusal once that has come.
   * @type {import("./config.js").Problem[]}
   */
  #problems = [];
  #nextConfigured = Promise.withResolvers();

  /** @param {Surroundings} surroundings */
  constructor({ programs, host, warnings, guards, onChange }) {
    this.#warnings = warnings;
    this.#guards = guards;
    // News can come inside a blocked call, which whoever hears of it must not join.
    const changed = () => queueMicrotask(onChange);
    this.#supervisor = new Supervisor(() => programs.prepareMain(), host, {
      configured: (refusal) => {
        this.#warnOfConfig(refusal);
        this.#nextConfigured.resolve(undefined);
        this.#nextConfigured = Promise.withResolvers();
        changed();
      },
      overdue: () => {
        const { startup } = this.#supervisor;
        const text = `its Go code has not started after ${inSeconds(START_GRACE_MS)}. ${this.#until("it has")}`;
        warnings.advise(text, () => this.#supervisor.startup === startup);
        changed();
      },
      down: (cause, hadServed) => {
        warnings.fault(`${cause}. ${this.#until("it is back")}`, () => {
          if (this.#supervisor.lastEnd !== cause) return false;
          if (this.#isDown) return true;
          // It is back too soon for the page to have told of it.
          return hadServed && `${cause}. It has been started again.`;
        });
        changed();
      },
      printed: (line) => {
        warnings.fault("its Go code printed to stdout. That goes to stderr instead.");
        process.stderr.write(`${line}\n`);
      },
    });
  }

  get isAvailable() {
    return this.#supervisor.whyUnavailable === undefined;
  }

  /** @returns {import("./config.js").Problem[]} What keeps the latest config from being in force, whole or in part. */
  get problems() {
    if (!this.#isDown) return this.#problems;
    const reason = `The plugin is not running: ${this.#supervisor.lastEnd}. ${this.#until("it is back")}`;
    return [{ field: "", reason }, ...this.#problems];
  }

  start() {
    this.#supervisor.start();
  }

  async whenAvailable() {
    while (!this.isAvailable) await this.#nextConfigured.promise;
  }

  /** Waits until it has its config, or has failed, but no longer than the grace of a startup. */
  async settled() {
    await this.#supervisor.startup?.wait();
  }

  /** @param {import("./config.js").Config} config */
  configure({ value, problems, complete }) {
    // A guard must not run on part of its rules. Any other plugin does without the bad values.
    const usable = complete && !(this.#guards && problems.length > 0);
    this.#faultsOfConfig = usable
      ? problems
      : problems.map((problem) => ({ ...problem, outcome: this.#until("that is fixed") }));
    this.#problems = this.#faultsOfConfig;
    this.#supervisor.configure(usable ? value : null);
  }

  /** @param {string[]} seams */
  announceDetached(seams) {
    this.#supervisor.announce("$detached", seams);
  }

  /**
   * @param {Request} request
   * @param {import("../bridge/calls.js").Limits} limits
   */
  call(request, limits) {
    return call(this.#supervisor, request, limits);
  }

  /**
   * @param {Request} request
   * @param {number} [deadlineMs]
   */
  callBlocking(request, deadlineMs) {
    return callBlocking(this.#supervisor, request, deadlineMs);
  }

  /**
   * Makes a blocking call that needs none of the plugin's own code, for contract tests.
   * @throws {Error} If that does not work.
   */
  async prove() {
    await this.#supervisor.startup?.wait(Number.POSITIVE_INFINITY);
    const { run, lastEnd } = this.#supervisor;
    if (!run) throw new Error(lastEnd);
    if (exchangeBlocking(run, { method: "$echo", input: "probe" }) !== "probe") throw new Error("Go did not echo");
  }

  async stop() {
    const complaint = await this.#supervisor.stop();
    if (complaint) this.#warnings.report(`${complaint}.`);
  }

  get #isDown() {
    const { lastEnd, run } = this.#supervisor;
    return lastEnd !== undefined && run?.servingSince === undefined;
  }

  /**
   * Not done any sooner than Go has answered, since at boot the settings may yet supply what the row lacks.
   * @param {string | undefined} refusal Go's.
   */
  #warnOfConfig(refusal) {
    const problems = [...this.#faultsOfConfig];
    if (refusal !== undefined) problems.push({ field: "", reason: refusal, outcome: this.#until("that is fixed") });
    this.#problems = problems;
    for (const { reason, outcome } of problems) {
      this.#warnings.advise(`invalid config: ${reason}. ${outcome}`, () => this.#problems === problems);
    }
  }

  /** @param {string} condition */
  #until(condition) {
    const consequence = this.#guards ? "the tool calls that it guards are refused" : "the harness behaves as stock";
    return `Until ${condition}, ${consequence}.`;
  }
}
