// The worker thread that owns the sidecar: it starts, watches and restarts it, and passes lines both ways.
// It is a thread so that replies still arrive while the main thread blocks in a synchronous seam.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { workerData } from "node:worker_threads";
import { whyUnusable } from "./binary.js";

const HELLO = '{"jsonrpc":"2.0","method":"$hello"}';
const PING = '{"jsonrpc":"2.0","method":"$ping"}';
const PONG = '{"jsonrpc":"2.0","method":"$pong"}';
const BEAT_MS = 1000;
const SILENT_BEATS = 4;
const STEADY_MS = 3000;
const STOP_GRACE_MS = 1500;
const BACKOFF = { firstMs: 25, longestMs: 30_000 };

/** @type {{ binary: string, port: import("node:worker_threads").MessagePort, arrivals: Int32Array }} */
const { binary, port, arrivals } = workerData;

/** @type {Sidecar | undefined} */
let sidecar;
/** @type {NodeJS.Timeout | undefined} */
let restart;
let starts = 0;
let failures = 0;
let stopping = false;

/** @param {object} event */
function post(event) {
  port.postMessage(event);
  Atomics.add(arrivals, 0, 1);
  Atomics.notify(arrivals, 0);
}

/** One run of the binary. */
class Sidecar {
  epoch = ++starts;
  // Its own session keeps the terminal's Ctrl-C for the harness, which then stops it in good order.
  child = spawn(binary, ["serve"], { stdio: ["pipe", "pipe", "inherit"], detached: true });
  // Silence is counted in beats, not in time, so that a suspended machine does not look like a frozen sidecar.
  #heartbeat = setInterval(() => this.#beat(), BEAT_MS);
  #silentBeats = 0;
  #greetedAt = Number.POSITIVE_INFINITY;
  #killed = false;

  constructor() {
    this.child.stdin.on("error", () => {});
    this.child.on("error", (error) => this.#ended(`its Go process could not start: ${error.message}`));
    this.child.on("exit", (code, signal) => {
      this.#ended(`its Go process ${signal ? `was killed by ${signal}` : `exited with status ${code}`}`);
    });
    createInterface({ input: this.child.stdout }).on("line", (line) => this.#heard(line));
  }

  /** Whoever calls this has told the user why. */
  kill() {
    this.#killed = true;
    this.child.kill("SIGKILL");
  }

  /** @param {string} line */
  #heard(line) {
    if (this.#killed || sidecar !== this || line === "") return;
    if (line === PONG) this.#silentBeats = 0;
    else if (line !== HELLO) post({ line });
    else {
      this.#greetedAt = performance.now();
      post({ up: this.epoch });
    }
  }

  #beat() {
    if (++this.#silentBeats < SILENT_BEATS) this.child.stdin.write(`${PING}\n`);
    else if (!this.#killed) abandon("its Go process stopped answering");
  }

  /** @param {string} cause */
  #ended(cause) {
    if (sidecar !== this) return;
    sidecar = undefined;
    clearInterval(this.#heartbeat);
    this.child.stdin.destroy();
    this.child.stdout.destroy();
    if (performance.now() - this.#greetedAt > STEADY_MS) failures = 0;
    if (!this.#killed) post({ down: cause });
    startLater();
  }
}

function start() {
  try {
    const problem = whyUnusable(binary);
    if (problem) throw new Error(problem);
    sidecar = new Sidecar();
  } catch (error) {
    post({ down: /** @type {Error} */ (error).message });
    startLater();
  }
}

function startLater() {
  if (stopping) port.close();
  else restart = setTimeout(start, Math.min(BACKOFF.firstMs * 2 ** failures++, BACKOFF.longestMs));
}

/** @param {string} cause */
function abandon(cause) {
  post({ down: cause });
  sidecar?.kill();
}

function stop() {
  stopping = true;
  clearTimeout(restart);
  if (!sidecar) return port.close();
  sidecar.child.stdin.end();
  setTimeout(() => sidecar?.kill(), STOP_GRACE_MS).unref();
}

port.on("message", (order) => {
  if (order.stop) stop();
  else if (order.kill) abandon(order.kill);
  // A line meant for an earlier run would reach this one before its config.
  else if (order.epoch === sidecar?.epoch) sidecar?.child.stdin.write(order.line);
});
start();
