// Keeps one seam attached: it picks a shape, attaches again when a service is reloaded, and knows why it could not.

import { messageOf } from "../bridge/errors.js";
import { rowsHaveLoaded } from "./row.js";
import { firstThatFits, servicesOf, whyNoneFits } from "./shape.js";

/** A service that is being reloaded is back within this time. */
const RELOAD_GRACE_MS = 1000;

/**
 * @typedef {import("./types.js").Shape} Shape
 *
 * @typedef {object} Owner
 * @property {(ctx: any, shape: Shape) => void} attach
 * @property {() => void} detached
 * @property {(problem: string) => void} failed
 */

export class Attachment {
  /** @type {Shape | undefined} */
  #shape;
  #unloaded = false;
  #ctx;
  #shapes;
  #owner;

  /**
   * @param {any} ctx
   * @param {Shape[]} shapes
   * @param {Owner} owner
   */
  constructor(ctx, shapes, owner) {
    this.#ctx = ctx;
    this.#shapes = shapes;
    this.#owner = owner;
  }

  get shape() {
    return this.#shape;
  }

  start() {
    this.#ctx.effect(() => () => {
      this.#unloaded = true;
    });
    // Injecting, unlike ctx.get, attaches again when a provider is reloaded.
    const serviceLists = new Map(this.#shapes.map((shape) => [servicesOf(shape).join(), servicesOf(shape)]));
    for (const [key, services] of serviceLists) {
      this.#ctx.inject(services, (/** @type {any} */ ctx) => {
        const shape = firstThatFits(ctx, this.#shapes);
        if (!this.#shape && shape && servicesOf(shape).join() === key) this.#attach(ctx, shape);
      });
    }
    void this.#reportIfUnattached();
  }

  /**
   * @param {any} ctx
   * @param {Shape} shape
   */
  #attach(ctx, shape) {
    this.#shape = shape;
    // A shape that needs no service has none to lose, and serves Go until that has exited.
    if (servicesOf(shape).length > 0) ctx.effect(() => () => this.#detach());
    try {
      this.#owner.attach(ctx, shape);
    } catch (error) {
      this.#owner.failed(messageOf(error));
    }
  }

  #detach() {
    this.#shape = undefined;
    this.#owner.detached();
    setTimeout(() => this.#reportIfUnattached(), RELOAD_GRACE_MS).unref();
  }

  async #reportIfUnattached() {
    if (this.#unloaded || !(await rowsHaveLoaded(this.#ctx))) return;
    if (this.#unloaded || this.#shape) return;
    const problem = whyNoneFits(this.#ctx, this.#shapes);
    if (problem) this.#owner.failed(problem);
  }
}
