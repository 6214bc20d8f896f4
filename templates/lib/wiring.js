// The ways in which a shape attaches with field paths alone.

import { read, withValue } from "./paths.js";
import { currentAgent } from "./session.js";
import { isAsync, wrap } from "./wrap.js";

/**
 * @typedef {import("./seam.js").Seam} Seam
 * @typedef {{ args: any[], result?: any, error?: any, agent?: any }} Call The roots of the paths.
 *
 * @typedef {object} Paths
 * @property {Record<string, string>} send The path that fills each field of the request.
 * @property {Record<string, string>} apply The field of the reply that goes to each path.
 * @property {string} [signal]
 *
 * @typedef {Paths & { service: string, method: string, code?: string, definition?: object, handler?: string, default?: unknown }} OnMethod
 * @typedef {Paths & { event: string, filter?: Record<string, string> }} OnEvent
 * @typedef {import("./shape.js").Attach} Attach
 */

/**
 * Asks before the method runs, and may change its arguments.
 * @type {(wiring: OnMethod) => Attach}
 */
export const before = (wiring) => (ctx, seam) => {
  const waits = isAsync(ctx[wiring.service], wiring.method);
  wrap(ctx, ctx[wiring.service], wiring.method, (stock, ...args) => {
    if (!waits) return stock(...consultSync(seam, wiring, { args }).args);
    return consult(seam, wiring, { args }).then((call) => stock(...call.args));
  });
};

/**
 * Asks after the method has run, and may change its result. The method stays as synchronous as it was.
 * @type {(wiring: OnMethod) => Attach}
 */
export const after = (wiring) => (ctx, seam) => {
  wrap(ctx, ctx[wiring.service], wiring.method, (stock, ...args) => {
    seam.reached = true;
    const result = stock(...args);
    if (!(result instanceof Promise)) return consultSync(seam, wiring, { args, result }).result;
    return result.then(async (result) => (await consult(seam, wiring, { args, result })).result);
  });
};

/**
 * Asks when the method fails with one error code, and may supply a result instead.
 * @type {(wiring: OnMethod) => Attach}
 */
export const rescue = (wiring) => (ctx, seam) => {
  /** @param {Call} call */
  const resultOrRethrow = ({ result, error }) => {
    if (result === undefined) throw error;
    return result;
  };
  wrap(ctx, ctx[wiring.service], wiring.method, (stock, ...args) => {
    /** @param {any} error */
    const failed = (error) => {
      if (error?.code !== wiring.code) throw error;
      return { args, error };
    };
    seam.reached = true;
    try {
      const result = stock(...args);
      if (!(result instanceof Promise)) return result;
      return result.catch(async (error) => resultOrRethrow(await consult(seam, wiring, failed(error))));
    } catch (error) {
      return resultOrRethrow(consultSync(seam, wiring, failed(error)));
    }
  });
};

/**
 * Hands a registry a function, alone or inside a definition. The registry may not await it, so it blocks.
 * @type {(wiring: OnMethod) => Attach}
 */
export const register = (wiring) => (ctx, seam) => {
  /** @param {any[]} args */
  const handler = (...args) => consultSync(seam, wiring, { args }).result ?? wiring.default;
  ctx[wiring.service][wiring.method](wiring.handler ? withValue(wiring.definition, wiring.handler, handler) : handler);
};

/**
 * Tells Go of an event, without holding the harness up.
 * @type {(wiring: OnEvent) => Attach}
 */
export const listen = (wiring) => (ctx, seam) => {
  ctx.on(wiring.event, (/** @type {any[]} */ ...args) => {
    if (wanted(seam, wiring, { args })) void consult(seam, wiring, { args }, true);
  });
};

/**
 * Answers a waterfall event ahead of its other listeners, or passes it on to them.
 * @type {(wiring: OnEvent) => Attach}
 */
export const waterfall = (wiring) => (ctx, seam) => {
  /** @param {any[]} args */
  const listener = async (...args) => {
    const next = args.pop();
    const answer = wanted(seam, wiring, { args }) ? (await consult(seam, wiring, { args })).result : undefined;
    return answer ?? next();
  };
  ctx.on(wiring.event, listener, { prepend: true });
};

/** @type {(seam: Seam, wiring: OnEvent, call: Call) => boolean} */
function wanted(seam, { filter = {} }, call) {
  return Object.entries(filter).every(([path, option]) => [seam.options[option]].flat().includes(read(call, path)));
}

/** @type {(seam: Seam, wiring: Paths, call: Call, ordered?: boolean) => Promise<Call>} */
async function consult(seam, wiring, given, ordered) {
  const call = { ...given, agent: currentAgent(seam.plugin.ctx) };
  const request = requestOf(wiring, call);
  const signal = wiring.signal && read(call, wiring.signal);
  const agent = /** @type {any} */ (request).session ?? call.agent;
  const scope = { agent, ordered, signal: signal instanceof AbortSignal ? signal : undefined };
  return applied(wiring, call, await seam.ask(request, scope));
}

/** @type {(seam: Seam, wiring: Paths, call: Call) => Call} */
function consultSync(seam, wiring, given) {
  const call = { ...given, agent: currentAgent(seam.plugin.ctx) };
  return applied(wiring, call, seam.askSync(requestOf(wiring, call)));
}

/** @type {(wiring: Paths, call: Call) => object} */
function requestOf({ send }, call) {
  return Object.fromEntries(Object.entries(send).map(([field, path]) => [field, read(call, path)]));
}

/**
 * Go leaves zero fields out of its reply, and those change nothing.
 * @type {(wiring: Paths, call: Call, reply: any) => Call}
 */
function applied({ apply }, call, reply) {
  const given = Object.entries(apply).filter(([, field]) => Object.hasOwn(reply, field));
  return given.reduce((call, [path, field]) => withValue(call, path, reply[field]), call);
}
