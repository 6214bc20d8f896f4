// The ways in which a shape attaches by field paths alone. Each takes the shape's wiring, and returns what attaches it.

import { evaluate, hasValues, read, withValue } from "./paths.js";
import { YieldingRegistry } from "./registry.js";
import { isAsync, wrap } from "./wrap.js";

/** The service that stands for the plugin itself. */
const OWN_SERVICE = "$plugin";

/**
 * @typedef {import("./seam.js").Seam} Seam
 * @typedef {import("./types.js").Attach} Attach
 * @typedef {import("./paths.js").Source} Source
 *
 * @typedef {{ args: any[], result?: any, error?: any, agent?: any }} Roots Where the paths of a seam start.
 *
 * @typedef {object} Paths
 * @property {Record<string, string>} send The path that fills each field of the request.
 * @property {Record<string, string>} apply The field of the reply that goes to each path.
 * @property {string} [signal]
 *
 * @typedef {{ service: string, method: string }} Method
 * @typedef {{ event: string, filter?: Record<string, string> }} Event
 */

/**
 * Asks before the method runs, and may change its arguments.
 * @param {Paths & Method} wiring
 * @returns {Attach}
 */
export function before(wiring) {
  return (ctx, seam) => {
    const service = ctx[wiring.service];
    if (isAsync(service, wiring.method)) {
      wrap(ctx, service, wiring.method, async (stock, ...args) => {
        const consulted = await consult(seam, wiring, { args });
        return stock(...consulted.args);
      });
    } else {
      wrap(ctx, service, wiring.method, (stock, ...args) => stock(...consultSync(seam, wiring, { args }).args));
    }
  };
}

/**
 * Asks after the method has run, and may change its result. The method stays as synchronous as it was.
 * @param {Paths & Method} wiring
 * @returns {Attach}
 */
export function after(wiring) {
  return (ctx, seam) => {
    wrap(ctx, ctx[wiring.service], wiring.method, (stock, ...args) => {
      seam.noteReached();
      const returned = stock(...args);
      if (!(returned instanceof Promise)) return consultSync(seam, wiring, { args, result: returned }).result;
      return returned.then(async (result) => {
        const consulted = await consult(seam, wiring, { args, result });
        return consulted.result;
      });
    });
  };
}

/**
 * Asks when the method fails with one error code, and may supply a result instead.
 * @param {Paths & Method & { code: string }} wiring
 * @returns {Attach}
 */
export function rescue(wiring) {
  /** @param {any} error */
  const rethrowIfOther = (error) => {
    if (error?.code !== wiring.code) throw error;
  };
  /** @param {Roots} consulted */
  const resultOrRethrow = ({ result, error }) => {
    if (result === undefined) throw error;
    return result;
  };

  return (ctx, seam) => {
    wrap(ctx, ctx[wiring.service], wiring.method, (stock, ...args) => {
      seam.noteReached();
      let returned;
      try {
        returned = stock(...args);
      } catch (error) {
        rethrowIfOther(error);
        return resultOrRethrow(consultSync(seam, wiring, { args, error }));
      }
      if (!(returned instanceof Promise)) return returned;
      return returned.catch(async (error) => {
        rethrowIfOther(error);
        return resultOrRethrow(await consult(seam, wiring, { args, error }));
      });
    });
  };
}

/**
 * Hands a registry a function, alone or inside a definition. The registry may not await it, so it blocks.
 * @param {Paths & Method & { definition?: any, handler?: string, default?: unknown }} wiring
 * @returns {Attach}
 */
export function register(wiring) {
  return (ctx, seam) => {
    /** @param {any[]} args */
    const handler = (...args) => consultSync(seam, wiring, { args }).result ?? wiring.default;
    const service = serviceOf(ctx, seam, wiring);
    const entry = wiring.handler ? withValue(wiring.definition, wiring.handler, handler) : handler;
    const register = () => service[wiring.method](entry);

    const name = wiring.definition?.name;
    if (name === undefined) {
      register();
    } else {
      new YieldingRegistry(ctx, service, wiring.method).claim({ name, register, onLost: (why) => seam.fail(why) });
    }
  };
}

/**
 * Tells Go of an event, without holding the harness up.
 * @param {Paths & Event} wiring
 * @returns {Attach}
 */
export function listen(wiring) {
  const [pathOfKind] = Object.keys(wiring.filter ?? {});
  return (ctx, seam) => {
    ctx.on(wiring.event, (/** @type {any[]} */ ...args) => {
      const roots = withAgent(seam, { args });
      if (!passesFilter(seam, wiring, roots)) return;
      const request = evaluate(roots, wiring.send);
      const kind = pathOfKind ? String(read(roots, pathOfKind)) : wiring.event;
      seam.tell(kind, request, request.session ?? roots.agent);
    });
  };
}

/**
 * Answers a waterfall event ahead of its other listeners, or passes it on to them.
 * @param {Paths & Event} wiring
 * @returns {Attach}
 */
export function waterfall(wiring) {
  return (ctx, seam) => {
    /** @param {any[]} args */
    const listener = async (...args) => {
      const next = args.pop();
      if (!passesFilter(seam, wiring, withAgent(seam, { args }))) return next();
      const consulted = await consult(seam, wiring, { args });
      return consulted.result ?? next();
    };
    ctx.on(wiring.event, listener, { prepend: true });
  };
}

/**
 * Answers a call from Go by calling a method.
 * @param {Method & { args: Source[], return?: Source, skip?: { when: Record<string, unknown>, return?: Source } }} wiring
 * @returns {Attach}
 */
export function invoke(wiring) {
  /**
   * @param {any} service
   * @param {object} roots
   */
  const callMethod = (service, roots) => {
    const { skip } = wiring;
    if (skip && hasValues(roots, skip.when)) return evaluate(roots, skip.return);
    /** @param {unknown} result */
    const replyFrom = (result) => evaluate(Object.assign(roots, { result }), wiring.return);
    const returned = service[wiring.method](...evaluate(roots, wiring.args));
    return returned instanceof Promise ? returned.then(replyFrom) : replyFrom(returned);
  };

  return (ctx, seam) => {
    const service = serviceOf(ctx, seam, wiring);
    return (request, { agent, tool, signal = new AbortController().signal }) => {
      const given = { request, tool, signal, options: seam.options };
      if (wiring.service === OWN_SERVICE) return callMethod(service, given);
      return seam.plugin.harness.actFor(agent, (roots) => callMethod(service, Object.assign(roots, given)));
    };
  };
}

/**
 * Asks Go, and blocks meanwhile.
 * @param {Seam} seam
 * @param {Paths} wiring
 * @param {Roots} given
 * @returns {Roots} With the reply applied.
 */
export function consultSync(seam, wiring, given) {
  const roots = withAgent(seam, given);
  return applyReply(wiring, roots, seam.askSync(evaluate(roots, wiring.send)));
}

/**
 * @param {Seam} seam
 * @param {Paths} wiring
 * @param {Roots} given
 * @returns {Promise<Roots>} With the reply applied.
 */
async function consult(seam, wiring, given) {
  const roots = withAgent(seam, given);
  const request = evaluate(roots, wiring.send);
  const scope = { agent: request.session ?? roots.agent, signal: signalOf(wiring, roots) };
  return applyReply(wiring, roots, await seam.ask(request, scope));
}

/**
 * @param {any} ctx
 * @param {Seam} seam
 * @param {Method} wiring
 */
function serviceOf(ctx, seam, { service }) {
  return service === OWN_SERVICE ? seam.plugin.ownService(ctx) : ctx[service];
}

/**
 * @param {Seam} seam
 * @param {Roots} roots
 * @returns {Roots}
 */
function withAgent(seam, roots) {
  return { ...roots, agent: roots.agent ?? seam.plugin.harness.currentAgent() };
}

/**
 * The signal that the shape names, or else one that the harness passed.
 * @param {Paths} wiring
 * @param {Roots} roots
 * @returns {AbortSignal | undefined}
 */
function signalOf(wiring, roots) {
  const candidates = wiring.signal ? [read(roots, wiring.signal)] : roots.args.map((arg) => arg?.signal ?? arg);
  return candidates.find((candidate) => candidate instanceof AbortSignal);
}

/**
 * @param {Seam} seam
 * @param {Event} wiring
 * @param {Roots} roots
 */
function passesFilter(seam, { filter = {} }, roots) {
  return Object.entries(filter).every(([path, option]) => {
    const wanted = [seam.options[option]].flat();
    return wanted.includes(read(roots, path));
  });
}

/**
 * @param {Paths} wiring
 * @param {Roots} roots
 * @param {Record<string, unknown>} [reply] A field that it leaves out changes nothing.
 * @returns {Roots}
 */
function applyReply({ apply }, roots, reply = {}) {
  let changed = roots;
  for (const [path, field] of Object.entries(apply)) {
    if (Object.hasOwn(reply, field)) changed = withValue(changed, path, reply[field]);
  }
  return changed;
}
