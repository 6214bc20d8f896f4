// Wraps a method of a live service, so that it can be unwrapped in any order.

import { types } from "node:util";

const ORIGINAL = Symbol.for("cordis.original");
// Shared by all generated plugins, so that each can remove the spent layers of the others.
const LAYER = Symbol.for("dshgen.layer");

/**
 * @typedef {(...args: any[]) => any} Method
 * @typedef {(stock: Method, ...args: any[]) => any} Wrapper
 * @typedef {{ wrapper?: Wrapper, below?: Method }} Layer Spent once it has no wrapper. With no below, the class's method is next.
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
 * @param {Layer} layer
 */
function install(raw, name, layer) {
  if (Object.hasOwn(raw, name)) layer.below = raw[name];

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
  const top = firstLive(raw[name]);
  if (top) raw[name] = top;
  else delete raw[name];
  for (let layer = top?.[LAYER]; layer; layer = layer.below?.[LAYER]) layer.below = firstLive(layer.below);
}

/** @type {(method: any) => any} */
function firstLive(method) {
  const layer = method?.[LAYER];
  return layer && !layer.wrapper ? firstLive(layer.below) : method;
}
