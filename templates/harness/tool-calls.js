// The stages that a tool call passes: the decision, the execution, and the review of its result.

/** @typedef {{ kind: "allow" | "deny" | "ask", reason?: string }} Decision */

/**
 * Has a say in whether a call runs, ahead of the other listeners.
 * @param {any} ctx
 * @param {(call: any, others: () => Promise<Decision>) => Promise<Decision>} decide
 */
export function onDecision(ctx, decide) {
  ctx.on("tools/pre-execute", decide, { prepend: true });
}

/**
 * Does something when a call has been allowed, before it runs. If that throws, the call fails.
 * @param {any} ctx
 * @param {(call: any) => unknown} prepare
 */
export function beforeExecution(ctx, prepare) {
  ctx.on("tools/execute", async (/** @type {unknown} */ call, /** @type {() => unknown} */ next) => {
    await prepare(call);
    return next();
  });
}

/**
 * Fails every call that reaches any stage while there is an objection.
 * @param {any} ctx
 * @param {() => Error | undefined} objection
 * @returns {() => void} Removes the gate.
 */
export function gateToolCalls(ctx, objection) {
  /** @param {any[]} args */
  const gate = (...args) => {
    const error = objection();
    if (error) throw error;
    const next = args.at(-1);
    return next();
  };
  const stages = ["tools/pre-execute", "tools/execute", "tools/post-execute"];
  const removers = stages.map((stage) => ctx.on(stage, gate, { prepend: true }));
  return () => {
    for (const remove of removers) remove();
  };
}
