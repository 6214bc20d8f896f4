import { messageOf } from "../lib/bridge.js";

/** @type {import("../lib/shape.js").Attach} */
export default function commands(ctx, seam) {
  for (const { name, description, hint } of seam.options.commands) {
    /** @param {{ agent: any, rawInput: string, signal?: AbortSignal }} invocation */
    const handler = async ({ agent, rawInput, signal }) => {
      try {
        return { kind: "success", text: await seam.invoke(name, rawInput.trim(), { agent, signal }) };
      } catch (error) {
        return { kind: "error", text: messageOf(error).trim() || `/${name} failed` };
      }
    };
    try {
      // Without an input, the web UI sends a command that has arguments to the model as chat.
      ctx.commands.register({ name, description, input: { hint: hint ?? "[input]" }, handler });
    } catch (error) {
      seam.fail(messageOf(error));
    }
  }
}
