// The running harness, in the terms that the core asks for.

import { homedir } from "node:os";
import { join } from "node:path";
import { neverAsks } from "./approvals.js";
import { agentOf, currentAgent, describeSession, sandboxPolicyOf, sessionOf, trackTurns } from "./sessions.js";
import { gateToolCalls } from "./tool-calls.js";
import { watchWitnesses } from "./witnesses.js";

/**
 * @param {any} ctx
 * @returns {import("../core/types.js").Harness}
 */
export function harnessOf(ctx) {
  return {
    homePath: (...segments) => homePath(ctx, ...segments),
    views: { session: (source) => describeSession(ctx, source) },
    currentAgent: () => currentAgent(ctx),
    sessionIdOf: (source) => sessionOf(ctx, source)?.id,
    turnSignalOf: trackTurns(ctx),
    actFor: (source, act) => actFor(ctx, source, act),
    gateToolCalls,
    watchWitnesses,
  };
}

/**
 * @param {any} ctx
 * @param {string[]} segments
 * @returns {string}
 */
function homePath(ctx, ...segments) {
  const below = ctx.get("dshHomePath");
  if (below) return below(...segments);
  return join(process.env.DSH_HOME?.trim() || join(homedir(), ".dsh"), ...segments);
}

/**
 * @param {any} ctx
 * @param {any} source An agent, a session, a session's id, or nothing.
 * @param {(roots: object) => unknown} act
 */
function actFor(ctx, source, act) {
  const session = sessionOf(ctx, source);
  // The harness's defaults may be wider than what that session had.
  if (source !== undefined && !session) throw new Error("the session that this call is for has been closed");

  const agent = agentOf(ctx, source);
  const permissions = {
    get sandbox() {
      return sandboxPolicyOf(ctx, session);
    },
    get neverAsks() {
      return neverAsks(ctx, session);
    },
  };
  const run = () => act({ agent, session, permissions });
  // Services find the calling agent in the async context, which a message from Go does not come with.
  const agents = ctx.get("agents");
  if (agent && agents?.withInitiator) return agents.withInitiator(agent, run);
  return agents?.withoutInitiator ? agents.withoutInitiator(run) : run();
}
