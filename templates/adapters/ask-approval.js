import { askApproval } from "../harness/approvals.js";

/** @typedef {{ sessionId: string, callId: string, reason: string, full: string }} CutPrompt */

/** @type {import("../core/types.js").Attach} */
export default function askApprovalCall(ctx, seam) {
  /**
   * The harness logs all that it is handed, so the uncut texts stay here, while their prompts are open.
   * @type {Set<CutPrompt>}
   */
  const open = new Set();
  seam.plugin.channel.offer(ctx, "cutPrompts", ({ sessionId, callId }) => {
    return [...open].filter((prompt) => prompt.sessionId === sessionId && prompt.callId === callId);
  });

  return ({ reason, full }, { agent, tool, signal }) => {
    return seam.plugin.harness.actFor(agent, async (/** @type {any} */ roots) => {
      const prompt = { sessionId: roots.session.id, callId: tool.callId, reason, full };
      if (full && full !== reason) open.add(prompt);
      try {
        // Also when the policy forbids asking: the harness then rejects at once, and its audit trail stays whole.
        const outcome = await askApproval(ctx, { agent: roots.agent, tool, reason, signal });
        return { outcome, forbidden: roots.permissions.neverAsks };
      } finally {
        open.delete(prompt);
      }
    });
  };
}
