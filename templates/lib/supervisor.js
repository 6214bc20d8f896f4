// Starts the sidecar, watches it, and starts it again.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { whyUnusable } from "./binary.js";
import { Pipes } from "./pipes.js";

const HELLO = '{"jsonrpc":"2.0","method":"$hello"}';
const PING = '{"jsonrpc":"2.0","method":"$ping"}';
const PONG = '{"jsonrpc":"2.0","method":"$pong"}';
const BEAT_MS = 1000;
const SILENT_BEATS = 4;
const STEADY_MS = 3000;
const STOP_GRACE_MS = 1500;
const BACKOFF = { firstMs: 25, longestMs: 30_000 };

/**
 * @typedef {object} Observer
 * @property {(pipes: Pipes) => void} up
 * @property {(cause: string) => void} down
 * @property {(line: string) => void} line
 */

export class Supervisor {
  /** @type {Run | undefined} */
  run;
  /** @type {NodeJS.Timeout | undefined} */
  #restart;
  #failures = 0;
  #stopped = false;
  #binary;
  #observer;

  /**
   * @param {string} binary
   * @param {Observer} observer
   */
  constructor(binary, observer) {
    this.#binary = binary;
    this.#observer = observer;
  }

  async start() {
    try {
      const problem = whyUnusable(this.#binary);
      if (problem) throw new Error(problem);
      // Its own session keeps the terminal's Ctrl-C for the harness, which then stops it in good order.
      const child = spawn(this.#binary, ["serve"], { stdio: ["pipe", "pipe", "inherit"], detached: true });
      if (!child.pid) throw new Error(`its Go process could not start: ${(await once(child, "error"))[0].message}`);
      this.run = new Run(child, this.#observer);
      if ((await this.run.ended) > STEADY_MS) this.#failures = 0;
    } catch (error) {
      this.#observer.down(/** @type {Error} */ (error).message);
    }
    this.run = undefined;
    if (this.#stopped) return;
    const delay = Math.min(BACKOFF.firstMs * 2 ** this.#failures++, BACKOFF.longestMs);
    this.#restart = setTimeout(() => this.start(), delay).unref();
  }

  async stop() {
    this.#stopped = true;
    clearTimeout(this.#restart);
    await this.run?.stop();
  }
}

/** One run of the binary. */
class Run {
  // Silence is counted in beats, not in time, so that a suspended machine does not look like a frozen sidecar.
  #heartbeat = setInterval(() => this.#beat(), BEAT_MS).unref();
  #silentBeats = 0;
  #greetedAt = Number.POSITIVE_INFINITY;
  #abandoned = false;
  #observer;

  /**
   * @param {import("node:child_process").ChildProcess} child
   * @param {Observer} observer
   */
  constructor(child, observer) {
    this.child = child;
    this.#observer = observer;
    this.pipes = new Pipes(child, (line) => this.#heard(line));
    /** How long it served, in milliseconds. */
    this.ended = once(child, "exit").then(([code, signal]) => {
      this.abandon(`its Go process ${signal ? `was killed by ${signal}` : `exited with status ${code}`}`);
      return performance.now() - this.#greetedAt;
    });
  }

  /**
   * Nothing that it says from here on is heard, so no late reply can be.
   * @param {string} cause
   */
  abandon(cause) {
    if (this.#abandoned) return;
    this.#abandoned = true;
    clearInterval(this.#heartbeat);
    this.child.kill("SIGKILL");
    this.pipes.destroy();
    this.#observer.down(cause);
  }

  async stop() {
    this.child.ref();
    this.pipes.end();
    const patience = setTimeout(() => this.abandon("its Go process did not stop"), STOP_GRACE_MS);
    await this.ended.finally(() => clearTimeout(patience));
  }

  /** @param {string} line */
  #heard(line) {
    if (this.#abandoned || line === "") return;
    if (line === PONG) this.#silentBeats = 0;
    else if (line !== HELLO) this.#observer.line(line);
    else {
      this.#greetedAt = performance.now();
      this.#observer.up(this.pipes);
    }
  }

  #beat() {
    if (++this.#silentBeats < SILENT_BEATS) this.pipes.send(PING);
    else this.abandon("its Go process stopped answering");
  }
}
