// Probes the live harness for a seam's shape, and notices when the harness stops calling it.

import { read } from "./paths.js";
import { isAsync } from "./wrap.js";

/**
 * @typedef {import("./seam.js").Seam} Seam
 * @typedef {(ctx: any, seam: Seam) => void} Attach Whatever it registers on ctx is undone when the seam detaches.
 *
 * @typedef {object} Shape
 * @property {string} name
 * @property {string[]} [needs] Services, and service.member.
 * @property {string} [async] A service.method that must be async.
 * @property {string} [idle] Why there is nothing to attach to.
 * @property {{ tool: string, result: Record<string, unknown> }[]} [witness]
 * @property {Attach} [attach]
 */

/** @param {Shape} shape */
export function servicesOf({ needs = [] }) {
  return [...new Set(needs.map((need) => need.split(".")[0]))].sort();
}

/**
 * @param {any} ctx
 * @param {Shape} shape
 * @returns {string[]} For each need that is not met, what was expected and what was found.
 */
export function unmetNeeds(ctx, shape) {
  const absent = servicesOf(shape).filter((name) => !ctx.get(name));
  if (absent.length > 0) return absent.map((name) => `expected the service ${name}, found none`);
  const unmet = [];
  for (const need of shape.needs ?? []) {
    const [service, member] = need.split(".");
    if (member && ctx.get(service)[member] === undefined) unmet.push(`expected ${need}, found no such member`);
  }
  const [service, method] = shape.async?.split(".") ?? [];
  if (unmet.length === 0 && service && !(ctx.get(service) && isAsync(ctx.get(service), method))) {
    unmet.push(`expected ${shape.async} to be async, found it synchronous`);
  }
  return unmet;
}

/**
 * A method can outlive its callers. A witness is a tool result that cannot come about without passing the seam.
 * @param {any} ctx
 * @param {Seam} seam
 * @param {Shape} shape
 */
export function watchWitnesses(ctx, seam, { witness = [] }) {
  if (witness.length === 0) return;
  const startedSinceAttach = new WeakSet();
  let suspected = false;

  const stopNoting = ctx.on("tools/execute", (/** @type {any} */ exec, /** @type {() => unknown} */ next) => {
    startedSinceAttach.add(exec.token ?? exec);
    return next();
  });
  const stopJudging = ctx.on("tools/result", (/** @type {any} */ exec, /** @type {any} */ outcome) => {
    if (seam.reached) {
      // The tool that seemed to prove it dead belonged to an agent with services of its own.
      if (suspected) seam.problem = undefined;
      stopNoting();
      stopJudging();
    } else if (!seam.detached && startedSinceAttach.has(exec.token ?? exec)) {
      suspected = witness.some(
        ({ tool, result }) =>
          tool === exec.name && Object.entries(result).every(([path, value]) => read(outcome, path) === value),
      );
      if (suspected) seam.fail(`expected the ${exec.name} tool to pass through it, found that it is no longer called`);
    }
  });
}
