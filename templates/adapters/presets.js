import { messageOf } from "../bridge/errors.js";
import { AddedPresets, recordedPreset } from "../harness/presets.js";
import { onSessionStart } from "../harness/sessions.js";

/** @typedef {import("../harness/presets.js").Preset & { insteadOf?: string }} Preset */

/** @type {import("../core/types.js").Attach} */
export default function presets(ctx, seam) {
  const added = new AddedPresets(ctx);
  /** @type {Preset[]} */
  let offered = [];

  const refresh = () => {
    const reply = seam.askSync({});
    // Sessions stay on their preset while the sidecar restarts.
    if (!reply) return;
    try {
      offered = reply.presets ?? [];
      added.replace(offered.map(({ insteadOf: _, ...preset }) => preset));
      seam.recover();
    } catch (error) {
      offered = [];
      seam.fail(messageOf(error));
    }
  };
  seam.plugin.watchAnswers(ctx, refresh);

  onSessionStart(ctx, ({ session }, source) => {
    if (source === "resume") added.refreshPicker(session);
    // Forks and subagents carry on from their parent.
    if (source !== "startup" || session.header.parentSession) return;
    // Go may be in the middle of taking the config that says which preset this is to start on.
    if (!seam.plugin.sidecar.isAvailable) refresh();
    const stock = recordedPreset(ctx, session);
    const replacement = offered.find(({ insteadOf }) => insteadOf && insteadOf === stock);
    if (replacement) added.select(session, replacement.name);
  });
}
