import { beforeExecution, onDecision } from "../harness/tool-calls.js";

/** @type {import("../core/types.js").Attach} */
export default function preExecute(ctx, seam) {
  const defaultReason = `${seam.plugin.definition.name} denied this call`;
  const reviewed = new WeakSet();

  /**
   * @param {any} call
   * @returns {Promise<{ decision?: string, reason?: string }>}
   */
  const review = async (call) => {
    reviewed.add(call);
    const { agent, signal } = call;
    return (await seam.ask({ call, session: agent }, { agent, signal })) ?? {};
  };

  onDecision(ctx, async (call, others) => {
    const { decision, reason } = await review(call);
    if (decision === "deny") return { kind: "deny", reason: reason ?? defaultReason };
    // The strictest answer wins, so the other listeners are heard too.
    const theirs = await others();
    return decision === "ask" && theirs.kind === "allow" ? { kind: "ask", reason } : theirs;
  });

  if (!seam.refuses) return;
  // Another plugin can allow a call without passing it on. By now it is too late to ask the user.
  beforeExecution(ctx, async (call) => {
    if (reviewed.has(call)) return;
    const { decision, reason } = await review(call);
    if (decision === "deny" || decision === "ask") throw new Error(reason ?? defaultReason);
  });
}
