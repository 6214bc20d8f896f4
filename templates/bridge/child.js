// One run of the sidecar's binary: its pipes, its heartbeat and its end.

import { spawn } from "node:child_process";
import { afterAwake, inSeconds, Stopwatch } from "./clock.js";
import { Pipe } from "./pipe.js";

const HELLO = '{"jsonrpc":"2.0","method":"$hello"}';
const PING = '{"jsonrpc":"2.0","method":"$ping"}';

const BEAT_MS = 1000;
const SILENT_BEATS_OF_THE_FROZEN = 4;
const STOP_GRACE_MS = 3000;

const SHORTEST_NAP_MS = 0.02;
const LONGEST_NAP_MS = 50;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/**
 * @typedef {import("node:net").Socket} Socket
 *
 * @typedef {object} Observer Any of these may be called from inside blockUntil.
 * @property {() => void} greeted It has begun to read the wire.
 * @property {(line: string) => void} heard A line on the wire.
 * @property {(line: string) => void} printed A line on its stdout.
 * @property {(cause: string) => void} ended It is the last call.
 */

export class Child {
  #process;
  #observer;
  #wire;
  #stdout;
  #exit = Promise.withResolvers();
  #stopping = false;
  #ended = false;

  /** @type {NodeJS.Timeout | undefined} */
  #heartbeat;
  #silentBeats = 0;
  #signsAtLastBeat = 0;

  /**
   * @param {{ file: string, argv0: string }} program
   * @param {Observer} observer
   * @throws {Error} If it cannot be talked to.
   */
  constructor({ file, argv0 }, observer) {
    this.#observer = observer;
    // The wire is descriptor 3, out of the way of whatever reads stdin or prints.
    // A session of its own keeps the terminal's Ctrl-C for this process, which then stops it in good order.
    this.#process = spawn(file, ["serve"], { argv0, stdio: ["ignore", "pipe", "inherit", "pipe"], detached: true });
    this.#process.on("error", (error) => this.#exited(`could not start: ${error.message}`));
    this.#process.on("exit", (status, signal) => {
      this.#exited(signal ? `was killed by ${signal}` : `exited with status ${status}`);
    });
    if (!this.#process.pid) return; // its error event is on the way

    try {
      this.#wire = new Pipe(/** @type {Socket} */ (this.#process.stdio[3]), (line) => this.#hear(line));
      this.#stdout = new Pipe(/** @type {Socket} */ (this.#process.stdout), observer.printed);
    } catch (error) {
      this.#ended = true;
      this.#process.kill("SIGKILL");
      throw error;
    }
  }

  /** @param {string} line */
  send(line) {
    this.#wire?.send(line);
  }

  /** @param {boolean} busy An idle child must not keep a finished process alive. */
  keepProcessAlive(busy) {
    if (busy || this.#stopping) {
      this.#process.ref();
    } else {
      this.#process.unref();
    }
  }

  /**
   * Serves the pipes without the event loop.
   *
   * Node has no wait with a deadline on a descriptor, so this polls. A worker thread could wait instead,
   * but costs 15 MB, and two more thread switches on every call.
   * @param {() => boolean} isDone
   * @param {number} limitMs
   * @returns {"done" | "closed" | "late"}
   */
  blockUntil(isDone, limitMs) {
    const stopwatch = new Stopwatch();
    let lastMovedMs = 0;
    while (!isDone()) {
      const wire = this.#wire?.poll() ?? "closed";
      if (isDone()) break;
      if (wire === "closed") return "closed";

      const elapsedMs = stopwatch.read();
      if (elapsedMs > limitMs) return "late";
      // A handler that prints would otherwise stop when that pipe is full.
      if (wire === "moved" || this.#stdout?.poll() === "moved") {
        lastMovedMs = elapsedMs;
      } else {
        nap(elapsedMs - lastMovedMs);
      }
    }
    return "done";
  }

  /**
   * Nothing that it says from here on is heard, so no late reply can be.
   * @param {string} cause What it did, as in "stopped answering".
   */
  kill(cause) {
    if (this.#ended) return;
    this.#ended = true;
    clearInterval(this.#heartbeat);
    this.#process.kill("SIGKILL");
    this.#wire?.destroy();
    this.#stdout?.destroy();
    this.#observer.ended(`its Go process ${cause}`);
  }

  /**
   * Asks it to finish, and waits until it is gone.
   * @returns {Promise<string | undefined>} A complaint, if it had to be killed.
   */
  async stop() {
    let complaint;
    this.#stopping = true;
    this.keepProcessAlive(true);
    clearInterval(this.#heartbeat);
    this.#wire?.end();
    const callOff = afterAwake(STOP_GRACE_MS, () => {
      complaint = `its Go process did not stop within ${inSeconds(STOP_GRACE_MS)}, and was killed`;
      this.#process.kill("SIGKILL");
    });
    await this.#exit.promise;
    callOff();
    return complaint;
  }

  /** @param {string} cause */
  #exited(cause) {
    // The exit can be noticed before its last words are.
    while (this.#wire?.poll() === "moved");
    this.#stdout?.poll();
    this.kill(cause);
    this.#exit.resolve(undefined);
  }

  /** @param {string} line */
  #hear(line) {
    if (this.#ended) return;
    if (line !== HELLO) {
      this.#observer.heard(line);
      return;
    }
    // Silence is counted in beats, so that a machine that sleeps does not look like a frozen sidecar.
    this.#heartbeat ??= setInterval(() => this.#beat(), BEAT_MS).unref();
    this.#observer.greeted();
  }

  #beat() {
    const signs = this.#wire?.signsOfLife ?? 0;
    this.#silentBeats = signs === this.#signsAtLastBeat ? this.#silentBeats + 1 : 1;
    this.#signsAtLastBeat = signs;
    if (this.#silentBeats < SILENT_BEATS_OF_THE_FROZEN) {
      this.send(PING);
    } else {
      this.kill("stopped answering");
    }
  }
}

/**
 * Naps grow with the silence, so that polling adds a tenth to a wait at most.
 * @param {number} silenceMs
 */
function nap(silenceMs) {
  const napMs = Math.min(Math.max(silenceMs / 10, SHORTEST_NAP_MS), LONGEST_NAP_MS);
  Atomics.wait(neverWoken, 0, 0, napMs);
}
