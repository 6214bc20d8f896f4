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
