// Lines over a socket, both through the event loop and while that is blocked.

import { readSync, writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const RETRY_MS = 1;
const readBuffer = Buffer.alloc(256 * 1024);

export class Pipe {
  /** Rises whenever the other end is seen to read or write, also in the middle of a line. */
  signsOfLife = 0;

  #socket;
  #descriptor;
  #onLine;

  #decoder = new StringDecoder();
  #unfinishedLine = "";
  /** @type {string[]} */
  #undelivered = [];

  /**
   * Not left to the stream, which writes what is queued only when the event loop turns.
   * @type {Buffer[]}
   */
  #unsent = [];
  /** @type {NodeJS.Timeout | undefined} */
  #retry;
  #wasFull = false;
  #ending = false;

  /**
   * @param {import("node:net").Socket} socket
   * @param {(line: string) => void} onLine
   */
  constructor(socket, onLine) {
    this.#socket = socket;
    this.#descriptor = descriptorOf(socket);
    this.#onLine = onLine;
    socket.on("data", (data) => this.#receive(/** @type {Buffer} */ (data)));
    socket.on("error", () => {}); // the other end has gone, which its exit tells better
    socket.unref();
  }

  /** @param {string} line */
  send(line) {
    if (this.#ending) return;
    this.#unsent.push(Buffer.from(`${line}\n`));
    this.#flush();
  }

  /** Lets the other end see the end of its input, once it has been sent everything. It can still be heard. */
  end() {
    this.#ending = true;
    this.#flush();
  }

  destroy() {
    this.#socket.destroy();
  }

  /**
   * Moves what can be moved at once, without the event loop.
   * @returns {"moved" | "idle" | "closed"}
   */
  poll() {
    const before = this.signsOfLife;
    this.#flush();
    this.#deliver();
    if (this.#socket.destroyed) return "closed";

    const size = transfer(() => readSync(this.#descriptor, readBuffer));
    if (size === 0) return "closed";
    if (size !== undefined) this.#receive(readBuffer.subarray(0, size));
    return this.signsOfLife === before ? "idle" : "moved";
  }

  #flush() {
    clearTimeout(this.#retry);
    while (this.#unsent.length > 0 && !this.#socket.destroyed) {
      const [data] = this.#unsent;
      const size = transfer(() => writeSync(this.#descriptor, data));
      if (size === undefined) {
        this.#wasFull = true;
        this.#retry = setTimeout(() => this.#flush(), RETRY_MS).unref();
        return;
      }
      // The kernel takes a little whether or not anyone reads. Only room where there was none shows a reader.
      if (this.#wasFull) this.signsOfLife++;
      this.#wasFull = false;
      if (size === 0 || size === data.length) {
        this.#unsent.shift();
      } else {
        this.#unsent[0] = data.subarray(size);
      }
    }
    if (this.#ending && this.#socket.writable) this.#socket.end();
  }

  /** @param {Buffer} data */
  #receive(data) {
    this.signsOfLife++;
    const lines = this.#decoder.write(data).split("\n");
    lines[0] = this.#unfinishedLine + lines[0];
    this.#unfinishedLine = lines.pop() ?? "";
    this.#undelivered = this.#undelivered.concat(lines);
    this.#deliver();
  }

  /** From a queue, since the handling of one line may block for the next. */
  #deliver() {
    while (this.#undelivered.length > 0) {
      this.#onLine(/** @type {string} */ (this.#undelivered.shift()));
    }
  }
}

/**
 * Node has made the descriptor non-blocking, and has no documented way to get at it.
 * @param {import("node:net").Socket} socket
 * @returns {number}
 */
function descriptorOf(socket) {
  const descriptor = /** @type {any} */ (socket)._handle?.fd;
  if (descriptor >= 0) return descriptor;
  throw new Error(`expected a pipe's descriptor at _handle.fd, found ${descriptor} on Node ${process.version}`);
}

/**
 * @param {() => number} readOrWrite
 * @returns {number | undefined} The bytes moved: 0 if the other end is gone, and undefined if it is not ready.
 */
function transfer(readOrWrite) {
  try {
    return readOrWrite();
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EAGAIN" ? undefined : 0;
  }
}
