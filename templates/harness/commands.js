// Describes a slash command to the harness.

import { messageOf } from "../bridge/errors.js";

/**
 * @param {{ name: string, description: string, hint?: string }} command
 * @param {(input: string, scope: { agent: any, signal?: AbortSignal }) => Promise<string>} run
 */
export function defineCommand({ name, description, hint }, run) {
  return {
    name,
    description,
    // Without an input, the web UI sends a command that has arguments to the model as chat.
    input: { hint: hint ?? "[input]" },
    /** @param {{ agent: any, rawInput: string, signal?: AbortSignal }} invocation */
    async handler({ agent, rawInput, signal }) {
      try {
        return { kind: "success", text: await run(rawInput.trim(), { agent, signal }) };
      } catch (error) {
        return { kind: "error", text: messageOf(error).trim() || `/${name} failed` };
      }
    },
  };
}
