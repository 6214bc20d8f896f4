/** @type {import("../lib/shape.js").Attach} */
export default function askApproval(ctx, seam) {
  seam.answer = async ({ reason }, { agent, exec, signal }) => {
    if (!exec || !agent) throw new Error("approval can be asked for only while one of the plugin's tools runs");
    const { approval } = ctx;
    const forbidden = (approval.overrideOf(agent.session) ?? approval.config?.policy) === "never";
    // The harness rejects at once under that policy, in the user's name. Asking all the same keeps its audit trail whole.
    const outcome = await approval.request({ agent, toolName: exec.name, callId: exec.callId, reason, signal });
    return { outcome, forbidden };
  };
}
