// Sessions, their agents and their turns.

import { realpathSync } from "node:fs";
import { recordedPreset } from "./presets.js";

export const FULL_ACCESS = "danger-full-access";

/**
 * @param {any} ctx
 * @param {any} source An agent, a session or a session's id.
 */
export function sessionOf(ctx, source) {
  const session = typeof source === "string" ? ctx.get("sessions")?.get(source) : (source?.session ?? source);
  return session?.header ? session : undefined;
}

/**
 * @param {any} ctx
 * @param {any} source As for sessionOf.
 */
export function agentOf(ctx, source) {
  if (source?.session) return source;
  const session = sessionOf(ctx, source);
  return session && ctx.get("agents")?.get(session.id);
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
 * @param {any} session Without one, the harness's default policy is meant.
 * @returns {{ mode: string, workspaceRoot: string } | undefined} Undefined if the harness has no sandbox.
 */
export function sandboxPolicyOf(ctx, session) {
  return ctx.get("sandboxPolicy")?.resolve({ session });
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
  const policy = sandboxPolicyOf(ctx, session);
  const directory = ctx.get("workingDirectory")?.get(session) ?? cwd ?? policy?.workspaceRoot ?? process.cwd();
  // An ordinary fork has a parent too, but answers for itself.
  const subagent = origin === "subagent";
  return {
    id: session.id,
    workspace: policy ? nameOfBoundary(policy.workspaceRoot, [cwd ?? directory, directory]) : (cwd ?? directory),
    directory,
    preset: recordedPreset(ctx, session),
    mode: policy?.mode ?? FULL_ACCESS,
    subagent,
    parent: subagent ? describeSession(ctx, parentSession) : undefined,
  };
}

/**
 * The policy gives a real path. The session's own name for that place is kept, since a guard may care about its links.
 * @param {string} root
 * @param {string[]} names
 */
function nameOfBoundary(root, names) {
  /** @param {string} name */
  const leadsThere = (name) => {
    try {
      return name === root || realpathSync.native(name) === root;
    } catch {
      return false;
    }
  };
  return names.find(leadsThere) ?? root;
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

/**
 * @param {any} ctx
 * @param {() => void} listener Called when any session's preset or sandbox mode is set.
 */
export function onPermissionChange(ctx, listener) {
  ctx.on("session/event", (/** @type {unknown} */ _, /** @type {any} */ event) => {
    if (event.type === "permission/preset" || event.type === "sandbox/mode") listener();
  });
}

/**
 * @param {any} ctx
 * @returns {(source: any) => AbortSignal | undefined} Gives the signal that cancelling a session's running turn aborts.
 */
export function trackTurns(ctx) {
  /** @type {WeakMap<object, AbortSignal>} */
  const signals = new WeakMap();
  /** @type {(step: any, next: () => unknown) => unknown} */
  const noteSignal = (step, next) => {
    if (step?.agent?.session) signals.set(step.agent.session, step.signal);
    return next();
  };
  ctx.on("agent/pre-step", noteSignal, { prepend: true });
  ctx.on("agent/status", (/** @type {any} */ change) => {
    if (change?.status === "idle") signals.delete(change.agent?.session);
  });
  return (source) => signals.get(sessionOf(ctx, source));
}
