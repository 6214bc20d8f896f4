import { YieldingRegistry } from "../core/registry.js";
import { defineCommand } from "../harness/commands.js";

/** @type {import("../core/types.js").Attach} */
export default function commands(ctx, seam) {
  const registry = new YieldingRegistry(ctx, ctx.commands, "register");
  for (const command of seam.options.commands) {
    const { name } = command;
    const definition = defineCommand(command, (input, scope) => seam.invoke(name, input, scope));
    registry.claim({
      name,
      register: () => ctx.commands.register(definition),
      onLost: (reason) => seam.fail(reason, `The plugin's /${name} is left out.`),
      onShadowed: () => seam.plugin.warnings.fault(`some sessions have another /${name}, which hides the plugin's.`),
    });
  }
}
