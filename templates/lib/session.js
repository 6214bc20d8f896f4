// What plugins need to know of sessions, in the same terms on every harness release.

/**
 * @param {any} ctx
 * @param {any} source An agent, a session or a session's id.
 */
export function sessionOf(ctx, source) {
  const session = typeof source === "string" ? ctx.get("sessions")?.get(source) : (source?.session ?? source);
  return session?.header ? session : undefined;
}

/**
 * Builds the catalog's Session type.
 * @param {any} ctx
 * @param {any} source As for sessionOf.
 * @returns {object | undefined}
 */
export function describeSession(ctx, source) {
  const session = sessionOf(ctx, source);
  if (!session) return undefined;
  const { cwd, origin, parentSession } = session.header;
  const policy = ctx.get("sandboxPolicy")?.resolve({ session });
  const workspace = cwd ?? policy?.workspaceRoot ?? process.cwd();
  // An ordinary fork has a parent too, but answers for itself.
  const subagent = origin === "subagent";
  return {
    id: session.id,
    workspace,
    directory: ctx.get("workingDirectory")?.get(session) ?? workspace,
    preset: recordedPreset(ctx, session),
    mode: policy?.mode ?? "danger-full-access",
    subagent,
    parent: subagent ? describeSession(ctx, parentSession) : undefined,
  };
}

/**
 * @param {any} ctx
 * @param {any} session
 * @returns {string | undefined}
 */
export function recordedPreset(ctx, session) {
  const presets = ctx.get("permissionPresets");
  // Later releases fold the log into a projection, and no longer hand out its events.
  if (presets?.emitCatalogChanged || !session.events) return presets?.current(session);
  return session.events.findLast((/** @type {any} */ event) => event.type === "permission/preset")?.data.preset;
}

/**
 * The agent on whose behalf the harness is acting, if any.
 * @param {any} ctx
 */
export function currentAgent(ctx) {
  try {
    return ctx.get("agents")?.currentInitiator();
  } catch {
    return undefined; // the registry is shutting down
  }
}

/**
 * @param {any} ctx
 * @param {(agent: any, source: string) => void} listener
 */
export function onSessionStart(ctx, listener) {
  // An event cannot be probed. Every release emits agent/created, but only those without the other give it a source.
  for (const event of ["agent/session-start", "agent/created"]) {
    ctx.on(event, (/** @type {any} */ payload) => {
      if (payload?.source) listener(payload.agent, payload.source);
    });
  }
}
