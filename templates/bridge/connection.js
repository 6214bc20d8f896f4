// JSON-RPC 2.0 with one run of the sidecar, a message to a line.

import { BridgeError, Code, messageOf } from "./errors.js";

const LONGEST_MESSAGE = 128 * 1024 * 1024;

/**
 * @typedef {{ result?: any, error?: BridgeError }} Outcome
 *
 * @typedef {object} Request
 * @property {string} method
 * @property {unknown} input
 * @property {string} [session] Go repeats it in each call that it makes with this request's context, however late.
 * @property {unknown} [scope] Handed back with each call that Go makes while this request is open.
 * @property {boolean} [blocking] The event loop does not turn until the reply.
 *
 * @typedef {object} Call What Go asks of this side.
 * @property {string} method
 * @property {unknown} input
 * @property {string} [session]
 * @property {any} [scope]
 * @property {boolean} awaited Go waits for the answer, and so hears of an error.
 *
 * @typedef {object} Host
 * @property {(call: Call) => unknown} answer
 * @property {(method: string) => boolean} isImmediate Whether it is safe to answer inside a blocked request.
 *
 * @typedef {object} Wire
 * @property {(line: string) => void} send
 * @property {(busy: boolean) => void} keepProcessAlive
 */

export class Connection {
  /** @type {Map<number, { request: Request, settle: (outcome: Outcome) => void }>} */
  #open = new Map();
  #lastId = 0;
  #wire;
  #host;

  /**
   * @param {Wire} wire
   * @param {Host} host
   */
  constructor(wire, host) {
    this.#wire = wire;
    this.#host = host;
  }

  /**
   * @param {Request} request
   * @param {(outcome: Outcome) => void} settle A callback, since a promise cannot settle while the caller blocks.
   * @returns {{ size: number, cancel: () => void }} After cancel, settle is not called.
   */
  request(request, settle) {
    const id = ++this.#lastId;
    const { method, input, session } = request;
    const size = this.#send({ id, method, params: { input, session } });
    this.#open.set(id, { request, settle });
    this.#wire.keepProcessAlive(true);
    const cancel = () => {
      if (this.#take(id)) this.notify("$cancel", id);
    };
    return { size, cancel };
  }

  /**
   * @param {string} method
   * @param {unknown} input
   */
  notify(method, input) {
    this.#send({ method, params: { input } });
  }

  /** @param {string} line */
  receive(line) {
    const message = decode(line);
    if (!message || message.method === "$pong") return;
    if (message.method) {
      this.#serve(message);
    } else if (message.error) {
      this.#take(message.id)?.settle({ error: new BridgeError(message.error.code, message.error.message) });
    } else {
      this.#take(message.id)?.settle({ result: message.result });
    }
  }

  /**
   * Fails every open request.
   * @param {string} cause
   */
  close(cause) {
    for (const id of [...this.#open.keys()]) {
      this.#take(id)?.settle({ error: new BridgeError(Code.unavailable, cause) });
    }
  }

  /** @param {number} id */
  #take(id) {
    const open = this.#open.get(id);
    if (this.#open.delete(id)) this.#wire.keepProcessAlive(this.#open.size > 0);
    return open;
  }

  /** @param {object} message */
  #send(message) {
    const line = JSON.stringify({ jsonrpc: "2.0", ...message });
    if (line.length > LONGEST_MESSAGE) throw new Error("the message to Go is over the limit of 128 MiB");
    this.#wire.send(line);
    return line.length;
  }

  /** @param {{ id?: number, method: string, params?: { input?: unknown, session?: string, during?: number } }} message */
  #serve({ id, method, params = {} }) {
    const during = this.#open.get(params.during ?? 0)?.request;
    const call = {
      method,
      input: params.input,
      session: params.session,
      scope: during?.scope,
      awaited: id !== undefined,
    };
    /** @param {unknown} result */
    const reply = (result) => {
      if (call.awaited) this.#send({ id, result: result ?? null });
    };
    /** @param {unknown} error */
    const refuse = (error) => {
      if (call.awaited) this.#send({ id, error: { code: Code.failed, message: messageOf(error) } });
    };

    if (this.#host.isImmediate(method)) {
      try {
        reply(this.#host.answer(call));
      } catch (error) {
        refuse(error);
      }
    } else if (during?.blocking) {
      refuse(`${method} cannot be called from a synchronous seam, since the harness is blocked on that`);
    } else {
      // Not at once: another request may be blocking, in the middle of code that does not expect to be entered again.
      Promise.resolve(call).then(this.#host.answer).then(reply).catch(refuse);
    }
  }
}

/**
 * @param {string} line
 * @returns {any} Undefined if the line is not a message.
 */
function decode(line) {
  try {
    const message = JSON.parse(line);
    return message?.jsonrpc === "2.0" ? message : undefined;
  } catch {
    return undefined;
  }
}
