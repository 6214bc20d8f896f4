// One seam of a mounted plugin: it picks a shape, attaches, asks Go, and decides what a failure means.

import { Code, messageOf } from "./bridge.js";
import { conform, explain } from "./schema.js";
import { describeSession } from "./session.js";
import { servicesOf, unmetNeeds, watchWitnesses } from "./shape.js";

const RELOAD_GRACE_MS = 1000;

/**
 * @typedef {import("./shape.js").Shape} Shape
 * @typedef {import("./schema.js").Schema} Schema
 *
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} loses
 * @property {boolean} [call] Go asks, and the harness answers.
 * @property {"stock" | "refuse"} onFailure
 * @property {Record<string, any>} [options]
 * @property {Schema} [request]
 * @property {Schema} [reply]
 * @property {Shape[]} shapes
 *
 * @typedef {object} Scope What a call to Go is made for.
 * @property {any} [agent]
 * @property {any} [exec] The tool call, if it is one of the plugin's own.
 * @property {AbortSignal} [signal]
 * @property {boolean} [ordered] Go handles it after the earlier calls of this seam.
 */

export class Seam {
  /** @type {Shape | undefined} */
  shape;
  /** Why the seam does not work, once that is known.
   * @type {string | undefined} */
  problem;
  /** Why a single call last failed, for contract tests to report.
   * @type {string | undefined} */
  lastFailure;
  /** Whether the harness has come through the wrapper since it was attached. */
  reached = false;
  /** Answers Go, if this is a call.
   * @type {((request: any, scope: Scope) => any) | undefined} */
  answer;

  /**
   * @param {import("./plugin.js").Plugin} plugin
   * @param {Definition} definition
   */
  constructor(plugin, definition) {
    this.plugin = plugin;
    this.definition = definition;
    this.name = definition.name;
    this.refuses = definition.onFailure === "refuse";
    this.options = definition.options ?? {};
  }

  get detached() {
    return !this.shape || this.problem !== undefined;
  }

  mount() {
    const { ctx } = this.plugin;
    // Injecting, unlike ctx.get, attaches again when a provider is reloaded.
    for (const services of new Set(this.definition.shapes.map((shape) => servicesOf(shape).join()))) {
      ctx.inject(services.split(",").filter(Boolean), (/** @type {any} */ scope) => this.#attach(scope, services));
    }
    void this.#reportIfUnattached();
  }

  /**
   * @param {any} ctx
   * @param {string} services
   */
  #attach(ctx, services) {
    const shape = this.definition.shapes.find((shape) => unmetNeeds(ctx, shape).length === 0);
    if (this.shape || !shape || servicesOf(shape).join() !== services) return;
    Object.assign(this, { shape, problem: undefined, reached: false });
    ctx.effect(() => () => {
      this.shape = this.answer = undefined;
      setTimeout(() => this.#reportIfUnattached(), RELOAD_GRACE_MS).unref();
    });
    try {
      shape.attach?.(ctx, this);
      watchWitnesses(ctx, this, shape);
    } catch (error) {
      this.fail(messageOf(error));
    }
  }

  async #reportIfUnattached() {
    const { ctx } = this.plugin;
    try {
      await ctx.get("loader")?.await();
    } catch {
      return; // the boot has failed, and says so itself
    }
    if (this.shape || this.plugin.closed) return;
    const [nearest] = this.definition.shapes.map((shape) => unmetNeeds(ctx, shape)).sort((a, b) => a.length - b.length);
    if (nearest.length > 0) this.fail(nearest.join("; "));
  }

  /**
   * Takes the seam out of use.
   * @param {string} problem What was expected, and what was found.
   */
  fail(problem) {
    this.problem = problem;
    // A call that is never made costs nothing, so it warns when it is.
    if (!this.definition.call) this.#warnDetached();
  }

  #warnDetached() {
    const loss = this.refuses ? "Tool calls are refused." : this.definition.loses;
    this.plugin.warn(`seam ${this.name} did not attach: ${this.problem ?? "its service is not ready"}. ${loss}`);
  }

  /** @param {string} cause */
  refusal(cause) {
    return new Error(
      `${this.plugin.definition.name} refused this call, because its ${this.name} check failed: ${cause}`,
    );
  }

  /**
   * Asks Go. After a failure it gives an empty reply, which is stock behaviour, or throws if the seam refuses.
   * @param {object} request
   * @param {Scope} [scope]
   * @returns {Promise<any>}
   */
  async ask(request, scope) {
    try {
      return this.#checked("reply", await this.plugin.call(this.name, this.#outgoing(request), scope));
    } catch (error) {
      return this.#failed(error);
    }
  }

  /**
   * As ask, but blocks.
   * @param {object} request
   */
  askSync(request) {
    try {
      return this.#checked("reply", this.plugin.callSync(this.name, this.#outgoing(request)));
    } catch (error) {
      return this.#failed(error);
    }
  }

  /**
   * Runs one of the plugin's tools or commands, whose errors are results and not failures.
   * @param {string} name
   * @param {unknown} args
   * @param {Scope} scope
   * @returns {Promise<string>}
   */
  async invoke(name, args, scope) {
    const session = describeSession(this.plugin.ctx, scope.agent);
    try {
      return await this.plugin.call(`${this.name}/${name}`, { session, args }, scope);
    } catch (error) {
      const { code, message } = /** @type {import("./bridge.js").BridgeError} */ (error);
      if (code === Code.panicked) this.plugin.warn(`${name} failed: ${message}`);
      throw code === Code.failed
        ? error
        : new Error(`${this.plugin.definition.name} could not run ${name}: ${message}`);
    }
  }

  /**
   * Answers a call from Go.
   * @param {unknown} request
   * @param {Scope} [scope]
   */
  serve(request, scope = {}) {
    if (this.answer) return this.answer(this.#checked("request", request), scope);
    this.#warnDetached();
    throw new Error(`${this.name} is not available in this harness`);
  }

  /** @param {object} request */
  #outgoing(request) {
    this.reached = true;
    return this.#checked("request", request);
  }

  /**
   * @param {"request" | "reply"} part
   * @param {unknown} given
   */
  #checked(part, given) {
    const views = { session: (/** @type {unknown} */ source) => describeSession(this.plugin.ctx, source) };
    const { value, issues } = conform(this.definition[part] ?? {}, given ?? {}, { views });
    if (issues.length > 0) throw new Error(`in its ${part}, ${issues.map(explain).join("; ")}`);
    return value;
  }

  /** @param {any} error */
  #failed(error) {
    if (error?.code !== Code.unavailable && error?.code !== Code.cancelled) {
      const outcome = this.refuses ? "The tool call is refused." : "The harness behaves as stock for that call.";
      this.lastFailure = messageOf(error);
      this.plugin.warn(`seam ${this.name} failed: ${this.lastFailure}. ${outcome}`);
    }
    if (this.refuses) throw this.refusal(messageOf(error));
    return { [FAILED]: true };
  }
}

/** Marks the empty reply that stands in for a failure, for the adapters that must tell the two apart. */
export const FAILED = Symbol("failed");
