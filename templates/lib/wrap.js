// Wraps a method of a live service, so that it can be unwrapped in any order.

import { types } from "node:util";

const ORIGINAL = Symbol.for("cordis.original");
// Shared by all generated plugins, so that each can remove the spent layers of the others.
const LAYER = Symbol.for("dshgen.layer");

/**
 * @typedef {(...args: any[]) => any} Method
 * @typedef {(stock: Method, ...args: any[]) => any} Wrapper
 */

/**
 * Wraps a method for as long as ctx lives.
 * @param {any} ctx
 * @param {any} service
 * @param {string} name
 * @param {Wrapper} wrapper
 */
export function wrap(ctx, service, name, wrapper) {
  ctx.effect(() => install(unproxied(service), name, { wrapper }));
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
function unproxied(service) {
  return service[ORIGINAL] ?? service;
}

/**
 * @param {any} raw
 * @param {string} name
 * @param {{ wrapper?: Wrapper, below?: PropertyDescriptor }} layer
 */
function install(raw, name, layer) {
  peel(raw, name);
  layer.below = Object.getOwnPropertyDescriptor(raw, name);
  const below = layer.below && raw[name];

  /**
   * @this {any} The caller's proxy, which decides whose context the stock method runs in.
   * @param {any[]} args
   */
  function wrapped(...args) {
    const stock = (below ?? Object.getPrototypeOf(raw)[name]).bind(this);
    if (layer.wrapper) return layer.wrapper(stock, ...args);
    // A stranger that had wrapped on top may have put this spent layer back.
    peel(raw, name);
    return stock(...args);
  }
  raw[name] = Object.assign(wrapped, { [LAYER]: layer });

  return () => {
    layer.wrapper = undefined;
    peel(raw, name);
  };
}

/**
 * Removes spent layers from the top. One under a live layer stays, and passes calls through.
 * @param {any} raw
 * @param {string} name
 */
function peel(raw, name) {
  for (let top = raw[name]?.[LAYER]; top && !top.wrapper && Object.hasOwn(raw, name); top = raw[name]?.[LAYER]) {
    if (top.below) Object.defineProperty(raw, name, top.below);
    else delete raw[name];
  }
}
