import { YieldingRegistry } from "../core/registry.js";
import { conform, explain } from "../core/schema.js";
import { keepToolDocsAsText } from "../harness/prompt.js";
import { defineTool } from "../harness/tool-definitions.js";

/** @type {import("../core/types.js").Attach} */
export default function tools(ctx, seam) {
  if (JSON.stringify(seam.options.tools).includes("{{")) keepToolDocsAsText(ctx);

  const registry = new YieldingRegistry(ctx, ctx.tools, "register");
  for (const tool of seam.options.tools) {
    const { name } = tool;
    const definition = defineTool(tool, async (given, call) => {
      const { value: args, issues } = conform(tool.parameters, given, { strict: true });
      if (issues.length > 0) throw new Error(`invalid arguments: ${issues.map(explain).join("; ")}`);
      return seam.invoke(name, args, { agent: call.agent, signal: call.signal, tool: call });
    });
    registry.claim({
      name,
      register: () => ctx.tools.register(definition),
      onLost: (reason) => seam.fail(reason, `The plugin's tool ${name} is left out.`),
      onShadowed: () =>
        seam.plugin.warnings.fault(`some sessions have another tool ${name}, which hides the plugin's.`),
    });
  }
}
