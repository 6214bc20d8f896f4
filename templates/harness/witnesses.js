// Notices a method that has outlived its callers. A witness is a tool result that cannot come about without it.

import { hasValues } from "../core/paths.js";

/**
 * @param {any} ctx
 * @param {import("../core/seam.js").Seam} seam
 * @param {import("../core/types.js").Witness[]} witnesses
 */
export function watchWitnesses(ctx, seam, witnesses) {
  const startedSinceAttach = new WeakSet();
  let accused = false;

  const stopNoting = ctx.on("tools/execute", (/** @type {any} */ call, /** @type {() => unknown} */ next) => {
    startedSinceAttach.add(call.token ?? call);
    return next();
  });
  const stopJudging = ctx.on("tools/result", (/** @type {any} */ call, /** @type {object} */ result) => {
    if (seam.reached) {
      // The tool that seemed to prove it dead belonged to an agent with services of its own.
      if (accused) seam.recover();
      stopNoting();
      stopJudging();
      return;
    }
    if (seam.detached || !startedSinceAttach.has(call.token ?? call)) return;
    accused = witnesses.some((witness) => witness.tool === call.name && hasValues(result, witness.result));
    if (accused) seam.fail(`expected the ${call.name} tool to pass through it, found that it is no longer called`);
  });
}
