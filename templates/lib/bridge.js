// The main thread's end of the bridge: JSON-RPC to the sidecar, through the worker that owns it.

import { once } from "node:events";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

const SYNC_DEADLINE_MS = 3000;

/** Error codes on the wire. `unavailable` means that the user has already been told why. */
export const Code = { failed: -32000, panicked: -32001, unavailable: -32002, cancelled: -32800 };

export class BridgeError extends Error {
  /**
   * @param {number} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @typedef {object} Listener
 * @property {() => void} up The sidecar has started, and has no config yet.
 * @property {(cause: string) => void} down
 * @property {(line: string) => void} stray It printed something that is not a message.
 * @property {(method: string, input: any, scope: any) => any} called Go calls the harness.
 *
 * @typedef {{ resolve: (value: any) => void, reject: (error: Error) => void, scope?: any }} Pending
 */

export class Bridge {
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastId = 0;
  /** Which start of the sidecar is up: 0 while none is, and undefined until the first has been tried.
   * @type {number | undefined} */
  #epoch;
  #started = Promise.withResolvers();
  #closed = false;
  #arrivals = new Int32Array(new SharedArrayBuffer(4));
  #listener;
  #port;
  #worker;

  /**
   * @param {string} binary
   * @param {Listener} listener
   */
  constructor(binary, listener) {
    const { port1, port2 } = new MessageChannel();
    this.#listener = listener;
    this.#port = port1;
    this.#worker = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: { binary, port: port2, arrivals: this.#arrivals },
      transferList: [port2],
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 1 },
    });
    this.#worker.on("error", (error) => this.#down(`its worker thread failed: ${error}`));
    this.#worker.unref();
    port1.on("message", (event) => this.#receive(event));
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {{ signal?: AbortSignal }} [scope] Handed back with each call that Go makes while serving this one.
   * @returns {Promise<any>}
   */
  async call(method, params, scope) {
    if (this.#epoch === undefined) await this.#started.promise;
    const signal = scope?.signal;
    const cancelled = () => new BridgeError(Code.cancelled, "the call was cancelled");
    if (signal?.aborted) throw cancelled();
    const { promise, resolve, reject } = Promise.withResolvers();
    const id = this.#request(method, params, { resolve, reject, scope });
    const cancel = () => {
      this.#send({ method: "$cancel", params: { input: id } });
      this.#take(id)?.reject(cancelled());
    };
    signal?.addEventListener("abort", cancel);
    try {
      return await promise;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /**
   * Blocks the thread until the reply, for one deadline at most.
   * @param {string} method
   * @param {object} params
   */
  callSync(method, params) {
    const deadline = performance.now() + SYNC_DEADLINE_MS;
    this.#blockUntil(() => this.#epoch !== undefined, deadline, method);
    /** @type {{ value?: any, error?: Error } | undefined} */
    let outcome;
    /** @type {Pending} */
    const pending = {
      resolve(value) {
        outcome = { value };
      },
      reject(error) {
        outcome = { error };
      },
    };
    this.#request(method, { ...params, blocking: true }, pending);
    this.#blockUntil(() => outcome !== undefined, deadline, method);
    if (outcome?.error) throw outcome.error;
    return outcome?.value;
  }

  /** Ends the sidecar before its worker, or it would stay behind as a zombie. */
  async close() {
    this.#closed = true;
    this.#down("the plugin was unloaded");
    if (this.#worker.threadId === -1) return;
    this.#worker.ref();
    this.#port.postMessage({ stop: true });
    await once(this.#worker, "exit").catch(() => {});
  }

  /**
   * @param {() => boolean} done
   * @param {number} deadline
   * @param {string} method
   */
  #blockUntil(done, deadline, method) {
    for (;;) {
      // The count is read before the drain, so that a message that lands in between ends the wait at once.
      const seen = Atomics.load(this.#arrivals, 0);
      for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port)) {
        this.#receive(next.message);
      }
      if (done()) return;
      if (Atomics.wait(this.#arrivals, 0, seen, deadline - performance.now()) === "timed-out") {
        // Left running, a frozen sidecar would cost every later call the deadline again.
        const cause = `its Go process did not answer ${method} within ${SYNC_DEADLINE_MS / 1000} s`;
        this.#port.postMessage({ kill: cause });
        this.#down(cause);
        return;
      }
    }
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {Pending} pending
   */
  #request(method, params, pending) {
    if (!this.#epoch) throw new BridgeError(Code.unavailable, "its Go process is not running");
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    this.#pending.set(id, pending);
    this.#port.ref();
    return id;
  }

  /** @param {number} id */
  #take(id) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    // An idle bridge must not keep a finished harness alive.
    if (this.#pending.size === 0) this.#port.unref();
    return pending;
  }

  /** @param {object} message */
  #send(message, epoch = this.#epoch) {
    this.#port.postMessage({ epoch, line: `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n` });
  }

  /** @param {{ up?: number, down?: string, line?: string }} event */
  #receive({ up, down, line }) {
    if (this.#closed) return;
    if (line !== undefined) this.#dispatch(line);
    else if (down !== undefined) this.#down(down);
    else {
      this.#epoch = up;
      this.#listener.up();
      this.#started.resolve(undefined);
    }
  }

  /** @param {string} cause */
  #down(cause) {
    this.#epoch = 0;
    if (!this.#closed) this.#listener.down(cause);
    for (const id of [...this.#pending.keys()]) this.#take(id)?.reject(new BridgeError(Code.unavailable, cause));
    this.#port.unref();
    this.#started.resolve(undefined);
  }

  /** @param {string} line */
  #dispatch(line) {
    const message = decode(line);
    if (!message) this.#listener.stray(line);
    else if (message.method === "$stdout") this.#listener.stray(String(message.params?.input));
    else if (message.method) void this.#serve(message);
    else if (message.error) this.#take(message.id)?.reject(new BridgeError(message.error.code, message.error.message));
    else this.#take(message.id)?.resolve(message.result);
  }

  /** @param {{ id?: number, method: string, params?: { input?: any, during: number } }} call */
  async #serve({ id, method, params }) {
    const epoch = this.#epoch;
    const scope = params && this.#pending.get(params.during)?.scope;
    let answer;
    try {
      // This may be inside a blocked call, where the harness must not be entered again.
      await undefined;
      answer = { result: (await this.#listener.called(method, params?.input, scope)) ?? null };
    } catch (error) {
      answer = { error: { code: Code.failed, message: messageOf(error) } };
    }
    if (id !== undefined) this.#send({ id, ...answer }, epoch);
  }
}

/**
 * @param {string} line
 * @returns {any} The message, or undefined if the line is not one.
 */
function decode(line) {
  try {
    const message = JSON.parse(line);
    return message?.jsonrpc === "2.0" ? message : undefined;
  } catch {
    return undefined;
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
