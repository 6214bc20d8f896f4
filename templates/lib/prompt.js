// Puts Go's text into the prompt as text.

import { setTimeout as sleep } from "node:timers/promises";

const START_GRACE_MS = 1500;

/**
 * Registers a variable for a seam's text, and returns a reference to it.
 * The harness ends the run on an unknown {{name}} in a prompt, but does not scan a variable's value.
 * @param {any} ctx
 * @param {import("./seam.js").Seam} seam
 */
export function promptVariable(ctx, seam) {
  const { definition, starting } = seam.plugin;
  const name = `${definition.id}__${seam.name}`.toLowerCase().replaceAll("-", "_");
  /** @type {(context: { agent?: object }) => string} */
  const text = ({ agent }) => seam.askSync({ session: agent }).text ?? "";
  ctx.systemPrompt.variable(name, text);

  // The first prompt would otherwise race the work that the plugin does when a session starts.
  /** @type {(assembly: any, context: any, next: () => unknown) => Promise<unknown>} */
  const awaitStart = async (assembly, context, next) => {
    const start = starting.get(context.agent?.session);
    if (start) {
      await Promise.race([start, sleep(START_GRACE_MS, undefined, { ref: false })]);
      assembly.variables[name] = text(context);
    }
    const assembled = await next();
    if (start) starting.delete(context.agent.session);
    return assembled;
  };
  ctx.on("system-prompt/assemble", awaitStart);
  return `{{${name}}}`;
}
