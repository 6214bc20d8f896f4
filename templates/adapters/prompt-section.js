import { promptVariable } from "../lib/prompt.js";

/** @type {import("../lib/shape.js").Attach} */
export default function promptSection(ctx, seam) {
  ctx.systemPrompt.section({
    name: `plugin:${seam.plugin.definition.id}`,
    order: seam.options.order,
    text: promptVariable(ctx, seam),
  });
}
