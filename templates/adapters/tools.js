import { messageOf } from "../lib/bridge.js";
import { conform, explain } from "../lib/schema.js";

/** @type {import("../lib/shape.js").Attach} */
export default function tools(ctx, seam) {
  for (const { name, description, parameters } of seam.options.tools) {
    /** @type {(given: unknown, exec: any) => Promise<string>} */
    const execute = async (given, exec) => {
      const { value, issues } = conform(parameters, given, { strict: true });
      if (issues.length > 0) throw new Error(`invalid arguments: ${issues.map(explain).join("; ")}`);
      return seam.invoke(name, value, { agent: exec.agent, signal: exec.signal, exec });
    };
    /** @type {(args: unknown, text: string) => object[]} */
    const render = (_, text) => [{ type: "text", text }];
    try {
      ctx.tools.register({ name, description, parameters, execute, output: { schema: { type: "string" }, render } });
    } catch (error) {
      seam.fail(messageOf(error));
    }
  }
}
