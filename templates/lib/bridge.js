// The harness's end of the bridge: JSON-RPC to the sidecar.

import { Supervisor } from "./supervisor.js";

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
  /** To the sidecar, while it is up.
   * @type {import("./pipes.js").Pipes | undefined} */
  #pipes;
  /** Until the first start has succeeded or failed. */
  #starting = true;
  #started = Promise.withResolvers();
  #closed = false;
  #listener;
  #supervisor;

  /**
   * @param {string} binary
   * @param {Listener} listener
   */
  constructor(binary, listener) {
    this.#listener = listener;
    this.#supervisor = new Supervisor(binary, {
      up: (pipes) => this.#up(pipes),
      down: (cause) => this.#down(cause),
      line: (line) => this.#dispatch(line),
    });
    void this.#supervisor.start();
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {{ signal?: AbortSignal }} [scope] Handed back with each call that Go makes while serving this one.
   * @returns {Promise<any>}
   */
  async call(method, params, scope) {
    if (this.#starting) await this.#started.promise;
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
    this.#blockUntil(() => !this.#starting, deadline, method);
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

  async close() {
    this.#closed = true;
    this.#down("the plugin was unloaded");
    await this.#supervisor.stop();
  }

  /**
   * @param {() => boolean} done
   * @param {number} deadline
   * @param {string} method
   */
  #blockUntil(done, deadline, method) {
    if (done()) return;
    const { run } = this.#supervisor;
    const outcome = run?.pipes.blockUntil(done, deadline);
    // Left running, a frozen sidecar would cost every later call the deadline again.
    if (outcome === "late") run?.abandon(`its Go process did not answer ${method} within ${SYNC_DEADLINE_MS / 1000} s`);
    // How it ended is known, and told, once the event loop turns.
    if (outcome !== "done") throw new BridgeError(Code.unavailable, "its Go process is not running");
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {Pending} pending
   */
  #request(method, params, pending) {
    if (!this.#pipes) throw new BridgeError(Code.unavailable, "its Go process is not running");
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    this.#pending.set(id, pending);
    this.#holdWhileBusy();
    return id;
  }

  /** @param {number} id */
  #take(id) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    this.#holdWhileBusy();
    return pending;
  }

  /** An idle bridge must not keep a finished harness alive. */
  #holdWhileBusy() {
    this.#supervisor.run?.child[this.#pending.size > 0 ? "ref" : "unref"]();
  }

  /** @param {object} message */
  #send(message, pipes = this.#pipes) {
    pipes?.send(JSON.stringify({ jsonrpc: "2.0", ...message }));
  }

  /** @param {import("./pipes.js").Pipes} pipes */
  #up(pipes) {
    if (this.#closed) return;
    this.#pipes = pipes;
    this.#starting = false;
    this.#holdWhileBusy();
    this.#listener.up();
    this.#started.resolve(undefined);
  }

  /** @param {string} cause */
  #down(cause) {
    this.#pipes = undefined;
    this.#starting = false;
    if (!this.#closed) this.#listener.down(cause);
    for (const id of [...this.#pending.keys()]) this.#take(id)?.reject(new BridgeError(Code.unavailable, cause));
    this.#started.resolve(undefined);
  }

  /** @param {string} line */
  #dispatch(line) {
    if (this.#closed) return;
    const message = decode(line);
    if (!message) this.#listener.stray(line);
    else if (message.method === "$stdout") this.#listener.stray(String(message.params?.input));
    else if (message.method) void this.#serve(message);
    else if (message.error) this.#take(message.id)?.reject(new BridgeError(message.error.code, message.error.message));
    else this.#take(message.id)?.resolve(message.result);
  }

  /** @param {{ id?: number, method: string, params?: { input?: any, during: number } }} call */
  async #serve({ id, method, params }) {
    const asker = this.#pipes;
    const scope = params && this.#pending.get(params.during)?.scope;
    let answer;
    try {
      // This may be inside a blocked call, where the harness must not be entered again.
      await undefined;
      answer = { result: (await this.#listener.called(method, params?.input, scope)) ?? null };
    } catch (error) {
      answer = { error: { code: Code.failed, message: messageOf(error) } };
    }
    if (id !== undefined) this.#send({ id, ...answer }, asker);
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
