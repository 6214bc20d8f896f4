import { messageOf } from "../lib/bridge.js";
import { FAILED } from "../lib/seam.js";
import { onSessionStart, recordedPreset } from "../lib/session.js";

const RESERVED = ["custom", "auto"];

/** @typedef {{ name: string, insteadOf?: string }} Preset */

/** @type {import("../lib/shape.js").Attach} */
export default function presets(ctx, seam) {
  const service = ctx.permissionPresets;
  /** @type {Preset[]} */
  let published = [];

  /** @param {Preset[]} wanted */
  const publish = (wanted) => {
    const known = published.map(({ name }) => name);
    for (const name of known) delete service.presets[name];
    const taken = wanted.find(({ name }) => name in service.presets || RESERVED.includes(name));
    published = taken ? [] : wanted;
    // The first match wins a tie between presets, and new keys come last.
    for (const { name, insteadOf: _, ...preset } of published) service.presets[name] = preset;
    service.emitCatalogChanged?.();
    if (taken) throw new Error(`expected the preset name "${taken.name}" to be free, found it taken`);
    seam.problem = undefined;
    const added = published.filter(({ name }) => !known.includes(name));
    for (const session of added.length > 0 ? ctx.sessions.list() : []) refreshPicker(ctx, session, added);
  };

  ctx.effect(() => () => publish([]));
  seam.plugin.onChange(ctx, () => {
    const reply = seam.askSync({});
    try {
      // Sessions stay on their preset while the sidecar restarts.
      if (!reply[FAILED]) publish(reply.presets ?? []);
    } catch (error) {
      seam.fail(messageOf(error));
    }
  });

  onSessionStart(ctx, ({ session }, source) => {
    if (source === "resume") refreshPicker(ctx, session, published);
    // Forks and subagents carry on from their parent.
    if (source !== "startup" || session.header.parentSession) return;
    const stock = recordedPreset(ctx, session);
    const ours = published.find(({ insteadOf }) => insteadOf && insteadOf === stock);
    if (ours) service.set(session, ours.name);
  });
}

/**
 * A page that read a session before its preset existed shows another in the picker, until an event makes it look again.
 * It may have read the stored log, before the session was restored.
 * @param {any} ctx
 * @param {any} session
 * @param {Preset[]} presets
 */
function refreshPicker(ctx, session, presets) {
  const preset = recordedPreset(ctx, session);
  if (presets.some(({ name }) => name === preset)) session.append("permission/preset", { preset });
}
