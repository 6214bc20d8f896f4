// Wraps a method of a live service, so that it can be unwrapped in any order.

import { types } from "node:util";

const ORIGINAL = Symbol.for("cordis.original");
// Shared by all generated plugins, of every version, so that each can remove the spent layers of the others.
const LAYER = Symbol.for("dshgen.layer");

/**
 * @typedef {(...args: any[]) => any} Method
 * @typedef {(stock: Method, ...args: any[]) => any} Wrapper
 *
 * @typedef {object} Layer
 * @property {Wrapper} [wrapper] Without one, the layer is spent.
 * @property {Method} [below] Without one, the class's method is next.
 */

/**
 * Wraps a method for as long as ctx lives.
 * @param {any} ctx
 * @param {any} service
 * @param {string} name
 * @param {Wrapper} wrapper
 */
export function wrap(ctx, service, name, wrapper) {
  ctx.effect(() => install(unproxied(service), name, wrapper));
}

/**
 * Whether the service's own method is async, whatever has been wrapped around it.
 * @param {any} service
 * @param {string} name
 */
export function isAsync(service, name) {
  const raw = unproxied(service);
  return types.isAsyncFunction(Object.getPrototypeOf(raw)?.[name] ?? raw[name]);
}

/**
 * Cordis hands out proxies, which return a new function for each read of a method.
 * @param {any} service
 */
export function unproxied(service) {
  return service[ORIGINAL] ?? service;
}

/**
 * @param {any} raw
 * @param {string} name
 * @param {Wrapper} wrapper
 * @returns {() => void} Unwraps.
 */
function install(raw, name, wrapper) {
  /** @type {Layer} */
  const layer = { wrapper, below: Object.hasOwn(raw, name) ? raw[name] : undefined };

  /**
   * @this {any} The caller's proxy, which decides whose context the stock method runs in.
   * @param {any[]} args
   */
  function wrapped(...args) {
    const stock = (layer.below ?? Object.getPrototypeOf(raw)[name]).bind(this);
    if (layer.wrapper) return layer.wrapper(stock, ...args);
    // A stranger that had wrapped on top may have put this spent layer back.
    removeSpent(raw, name);
    return stock(...args);
  }
  raw[name] = Object.assign(wrapped, { [LAYER]: layer });

  return () => {
    layer.wrapper = undefined;
    removeSpent(raw, name);
  };
}

/**
 * Unlinks the spent layers down to the first stranger's. One that a stranger holds must stay, and passes calls through.
 * @param {any} raw
 * @param {string} name
 */
function removeSpent(raw, name) {
  if (!Object.hasOwn(raw, name)) return;
  const top = skipSpent(raw[name]);
  if (!top) {
    delete raw[name];
    return;
  }
  raw[name] = top;
  for (let layer = top[LAYER]; layer; layer = layer.below?.[LAYER]) {
    layer.below = skipSpent(layer.below);
  }
}

/**
 * @param {any} method
 * @returns {any}
 */
function skipSpent(method) {
  const layer = method?.[LAYER];
  const isSpent = layer && !layer.wrapper;
  return isSpent ? skipSpent(layer.below) : method;
}
