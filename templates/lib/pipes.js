// Lines to and from a child process, both through the event loop and while that is blocked.
//
// Node has no wait with a deadline on a descriptor, so a blocked caller polls. A worker thread could wait for it instead,
// but costs 15 MB and two more thread switches on every call.

import { readSync, writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const SHORTEST_NAP_MS = 0.02;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));
const chunk = Buffer.alloc(64 * 1024);

/** @typedef {import("node:net").Socket & { _handle: { fd: number } }} Socket Node has made its descriptor non-blocking. */

export class Pipes {
  #decoder = new StringDecoder();
  #unfinished = "";
  /** @type {string[]} */
  #lines = [];
  /** Not left to the stream, which writes what is queued only when the event loop turns.
   * @type {Buffer[]} */
  #unsent = [];
  /** @type {NodeJS.Timeout | undefined} */
  #retry;
  #ending = false;
  #stdin;
  #stdout;
  #onLine;

  /**
   * @param {import("node:child_process").ChildProcess} child
   * @param {(line: string) => void} onLine
   */
  constructor(child, onLine) {
    this.#stdin = /** @type {Socket} */ (child.stdin).unref();
    this.#stdout = /** @type {Socket} */ (child.stdout).unref();
    this.#onLine = onLine;
    this.#stdout.on("data", (data) => this.#receive(/** @type {Buffer} */ (data)));
  }

  /** @param {string} line */
  send(line) {
    this.#unsent.push(Buffer.from(`${line}\n`));
    this.#flush();
  }

  /** Closes the child's input once it has been sent everything. */
  end() {
    this.#ending = true;
    this.#flush();
  }

  destroy() {
    this.#stdin.destroy();
    this.#stdout.destroy();
  }

  /**
   * Moves lines both ways without the event loop.
   * @param {() => boolean} done
   * @param {number} deadline In the time of performance.now.
   * @returns {"done" | "closed" | "late"}
   */
  blockUntil(done, deadline) {
    const start = performance.now();
    for (this.#deliver(); !done(); this.#flush()) {
      const size = this.#stdout.destroyed ? 0 : attempt(() => readSync(this.#stdout._handle.fd, chunk));
      if (size === 0) return "closed";
      if (size) this.#receive(chunk.subarray(0, size));
      const now = performance.now();
      if (now > deadline && !done()) return "late";
      // Naps grow with the wait, so that polling adds a tenth to it at most.
      if (!size) Atomics.wait(neverWoken, 0, 0, Math.max(SHORTEST_NAP_MS, (now - start) / 10));
    }
    return "done";
  }

  #flush() {
    clearTimeout(this.#retry);
    while (this.#unsent.length > 0 && !this.#stdin.destroyed) {
      const [next] = this.#unsent;
      const size = attempt(() => writeSync(this.#stdin._handle.fd, next));
      if (size === undefined) {
        this.#retry = setTimeout(() => this.#flush(), 1).unref();
        return;
      }
      if (size === 0 || size === next.length) this.#unsent.shift();
      else this.#unsent[0] = next.subarray(size);
    }
    if (this.#ending) this.#stdin.destroy();
  }

  /** @param {Buffer} data */
  #receive(data) {
    const lines = this.#decoder.write(data).split("\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? "";
    this.#lines.push(...lines);
    this.#deliver();
  }

  /** From a queue, since the handling of one line may block for the next. */
  #deliver() {
    for (let line = this.#lines.shift(); line !== undefined; line = this.#lines.shift()) this.#onLine(line);
  }
}

/**
 * @param {() => number} transfer
 * @returns {number | undefined} The bytes moved: 0 if the other end is gone, and undefined if it is not ready.
 */
function attempt(transfer) {
  try {
    return transfer();
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EAGAIN" ? undefined : 0;
  }
}
