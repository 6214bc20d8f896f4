import { onSessionStart } from "../lib/session.js";

/** @type {import("../lib/shape.js").Attach} */
export default function sessionStart(ctx, seam) {
  onSessionStart(ctx, (agent, source) => {
    // Other listeners may be about to pick the session's preset.
    const handled = Promise.resolve().then(() => seam.ask({ source, session: agent }, { agent }));
    seam.plugin.starting.set(agent.session, handled);
  });
}
