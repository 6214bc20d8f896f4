// One mounted plugin: its config, its sidecar, its seams and its warnings.

import { binaryPath } from "./binary.js";
import { Bridge, BridgeError, Code, messageOf } from "./bridge.js";
import { resolveConfig } from "./config.js";
import { Seam } from "./seam.js";

/**
 * @typedef {object} Definition
 * @property {string} name The package's.
 * @property {string} id The row's.
 * @property {import("./schema.js").Schema} config
 * @property {string[]} live The config fields that are settings.
 * @property {import("./seam.js").Definition[]} seams
 */

// The test kit finds mounted plugins here, by row id.
const MOUNTED = Symbol.for("dshgen.plugins");

/**
 * Never throws, since that would stop the harness from booting. It injects nothing at the top either:
 * on a provider's reload the harness would apply the plugin again with its boot-time config.
 * @param {any} ctx
 * @param {Definition} definition
 * @param {unknown} config
 */
export async function mount(ctx, definition, config) {
  try {
    await new Plugin(ctx, definition, config).settled;
  } catch (error) {
    printWarning(definition.name, `could not start: ${messageOf(error)}`);
  }
}

/**
 * The harness's logger only fills a buffer that nobody sees.
 * @param {string} name
 * @param {string} text
 */
function printWarning(name, text) {
  const escaped = text.replace(/\p{Cc}/gu, (char) => JSON.stringify(char).slice(1, -1));
  process.stderr.write(`[${name}] warning: ${escaped}\n`);
}

export class Plugin {
  closed = false;
  /** The handling of each session's start, until its first prompt.
   * @type {WeakMap<object, Promise<unknown>>} */
  starting = new WeakMap();
  /** What the settings card should flag, beyond faults of type.
   * @type {() => object[]} */
  reviewSettings = () => [];

  #first = Promise.withResolvers();
  /** Resolves once the sidecar has its config, or has failed to start. */
  settled = this.#first.promise;
  /** @type {Set<() => void>} */
  #watchers = new Set();
  #faults = new Set();
  #advice = new Set();
  running = false;

  /**
   * @param {any} ctx
   * @param {Definition} definition
   * @param {unknown} row
   */
  constructor(ctx, definition, row) {
    this.ctx = ctx;
    this.definition = definition;
    this.row = row;
    this.config = resolveConfig(definition, row);
    this.binary = binaryPath(definition.id);
    this.seams = definition.seams.map((seam) => new Seam(this, seam));
    this.bridge = new Bridge(this.binary, {
      up: () => {
        this.running = true;
        void this.#configureSidecar();
      },
      down: (cause) => {
        this.running = false;
        this.warn(`${cause}. Until it is back, ${this.#consequence}.`);
        // This may be inside a blocked call, which a watcher must not join.
        queueMicrotask(() => this.changed());
      },
      stray: (line) => {
        this.warn("its Go code printed to stdout. That goes to stderr instead.");
        process.stderr.write(`${line}\n`);
      },
      called: (method, input, scope) => this.#seam(method).serve(input, scope),
    });

    const registry = /** @type {any} */ (globalThis);
    registry[MOUNTED] ??= new Map();
    registry[MOUNTED].set(definition.id, this);
    ctx.effect(() => () => {
      this.closed = true;
      if (registry[MOUNTED].get(definition.id) === this) registry[MOUNTED].delete(definition.id);
      this.#first.resolve(undefined);
      return this.bridge.close();
    });

    for (const seam of this.seams) seam.mount();
    if (this.#guards) this.#refuseWhileUnguarded();
  }

  /**
   * Warns of a fault, once.
   * @param {string} text
   */
  warn(text, said = this.#faults) {
    const remembered = 1000;
    if (said.has(text) || said.size >= remembered) return;
    said.add(text);
    printWarning(this.definition.name, text);
  }

  /**
   * Warns once for the present config.
   * @param {string} text
   */
  advise(text) {
    this.warn(text, this.#advice);
  }

  /** @param {Record<string, unknown>} [settings] */
  reconfigure(settings) {
    const next = resolveConfig(this.definition, this.row, settings);
    if (JSON.stringify(next) === JSON.stringify(this.config)) return;
    this.config = next;
    this.#advice.clear();
    if (this.running) void this.#configureSidecar();
  }

  /**
   * Calls watcher whenever Go's answers may have changed, for as long as ctx lives.
   * @param {any} ctx
   * @param {() => void} watcher
   */
  onChange(ctx, watcher) {
    ctx.effect(() => {
      this.#watchers.add(watcher);
      return () => this.#watchers.delete(watcher);
    });
    if (this.running) watcher();
  }

  changed() {
    for (const watcher of this.closed ? [] : this.#watchers) watcher();
    this.#first.resolve(undefined);
  }

  /**
   * @param {string} method
   * @param {unknown} input
   * @param {import("./seam.js").Scope} [scope]
   */
  async call(method, input, scope) {
    return this.bridge.call(method, { ...this.#params(input), ordered: scope?.ordered }, scope);
  }

  /**
   * @param {string} method
   * @param {unknown} input
   */
  callSync(method, input) {
    return this.bridge.callSync(method, this.#params(input));
  }

  /** @param {unknown} input */
  #params(input) {
    if (!this.#usable) throw new BridgeError(Code.unavailable, "its config is invalid");
    return { input, detached: this.seams.filter((seam) => seam.detached).map((seam) => seam.name) };
  }

  /** @param {string} name */
  #seam(name) {
    const seam = this.seams.find((seam) => seam.name === name);
    if (!seam) throw new Error(`the plugin does not declare ${name}`);
    return seam;
  }

  get #guards() {
    return this.seams.some((seam) => seam.refuses);
  }

  /** A guard must not run on part of its rules. Any other plugin does without the bad values. */
  get #usable() {
    return this.config.complete && !(this.#guards && this.config.problems.length > 0);
  }

  get #consequence() {
    return this.#guards ? "the tool calls that it guards are refused" : "the harness behaves as stock";
  }

  async #configureSidecar() {
    const outcome = this.#usable ? "That value is ignored." : `Until that is fixed, ${this.#consequence}.`;
    for (const { reason } of this.config.problems) this.advise(`invalid config: ${reason}. ${outcome}`);
    try {
      if (this.#usable) await this.bridge.call("$configure", this.#params(this.config.value));
    } catch (error) {
      if (/** @type {BridgeError} */ (error).code !== Code.unavailable) {
        this.advise(`invalid config: ${messageOf(error)}. Until that is fixed, ${this.#consequence}.`);
      }
    }
    this.changed();
  }

  /** A seam that is not attached cannot refuse for itself. */
  #refuseWhileUnguarded() {
    this.ctx.on("tools/execute", (/** @type {unknown} */ _, /** @type {() => unknown} */ next) => {
      const open = this.seams.find((seam) => seam.refuses && seam.detached);
      if (open) throw open.refusal("it is not attached");
      return next();
    });
  }
}
