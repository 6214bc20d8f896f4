import { promptVariable } from "../lib/prompt.js";

const SANDBOX_POLICY_ORDER = 110;

/** @type {import("../lib/shape.js").Attach} */
export default function promptContext(ctx, seam) {
  const sandbox = ctx.systemPrompt.getContextOrder?.("SANDBOX_POLICY") ?? SANDBOX_POLICY_ORDER;
  ctx.systemPrompt.context({
    name: `plugin:${seam.plugin.definition.id}`,
    order: sandbox + 1,
    text: promptVariable(ctx, seam),
  });
}
