// How the harness asks the user for approval.

/**
 * Whether the session's policy rejects every request at once, in the user's name.
 * @param {any} ctx
 * @param {any} session
 */
export function neverAsks(ctx, session) {
  const approval = ctx.get("approval");
  const policy = (session && approval?.overrideOf(session)) ?? approval?.config?.policy;
  return policy === "never";
}

/**
 * @param {any} ctx
 * @param {{ agent: any, tool: any, reason: string, signal?: AbortSignal }} request
 * @returns {Promise<string>} The outcome.
 */
export function askApproval(ctx, { agent, tool, reason, signal }) {
  return ctx.approval.request({ agent, toolName: tool.name, callId: tool.callId, reason, signal });
}
