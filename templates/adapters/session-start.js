import { holdFirstPrompt } from "../harness/prompt.js";
import { onSessionStart } from "../harness/sessions.js";

/** @type {import("../core/types.js").Attach} */
export default function sessionStart(ctx, seam) {
  onSessionStart(ctx, (agent, source) => {
    const tell = () => seam.ask({ source, session: agent }, { agent, unattended: true });
    // Not at once, since other listeners may be about to pick the session's preset.
    holdFirstPrompt(agent.session, Promise.resolve().then(tell));
  });
}
