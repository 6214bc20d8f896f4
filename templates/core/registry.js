// Registers names so that no other row can fail for finding one taken.
//
// Rows load in a race, and a stock row that throws stops the boot. So ours gives way, whichever comes first.

import { messageOf } from "../bridge/errors.js";
import { wrap } from "./wrap.js";

/**
 * @typedef {object} Claim
 * @property {string} name
 * @property {() => () => unknown} register Returns what withdraws it.
 * @property {(reason: string) => void} onLost The registry refused it, or another row wants the name.
 * @property {() => void} [onShadowed] Another row has the name too, in a narrower scope.
 */

export class YieldingRegistry {
  /** @type {Map<string, Claim & { withdraw: () => unknown }>} */
  #held = new Map();

  /**
   * @param {any} ctx
   * @param {any} service
   * @param {string} method It takes a name, or an object that has one, and throws if that is taken.
   */
  constructor(ctx, service, method) {
    wrap(ctx, service, method, (stock, ...args) => {
      const held = this.#held.get(args[0]?.name ?? args[0]);
      if (!held) return stock(...args);
      try {
        const registered = stock(...args);
        held.onShadowed?.();
        return registered;
      } catch {
        this.#held.delete(held.name);
        held.withdraw();
        held.onLost(`expected the name "${held.name}" to be free, found that another row registers it`);
        return stock(...args);
      }
    });
  }

  /** @param {Claim} claim */
  claim(claim) {
    try {
      this.#held.set(claim.name, { ...claim, withdraw: claim.register() });
    } catch (error) {
      claim.onLost(messageOf(error));
    }
  }
}
