// Puts a plugin's text into the prompt as text.
//
// The harness ends the run on an unknown {{name}} in a prompt, but does not scan the value of a variable.

import { waitAtMost } from "../bridge/clock.js";
import { evaluate } from "../core/paths.js";
import { consultSync } from "../core/wiring.js";

const FIRST_PROMPT_GRACE_MS = 1500;
const SANDBOX_POLICY_ORDER = 110;

/** In Code mode, this section repeats the descriptions and schemas of all tools. */
const TOOLS_SECTION = "tools:sdk";
const TOOLS_VARIABLE = "dshgen__tools_section";

/**
 * What the plugin does as each session starts, until the session's first prompt.
 * @type {WeakMap<object, Promise<unknown>>}
 */
const startingWork = new WeakMap();

/**
 * Gives some work a moment to finish before the plugin is asked for its part of a session's first prompt.
 * @param {object} session
 * @param {Promise<unknown>} work
 */
export function holdFirstPrompt(session, work) {
  startingWork.set(session, work);
}

/**
 * Attaches a shape that adds a section to the system prompt, or a paragraph to the runtime context.
 * @param {import("../core/wiring.js").Paths & { part: "section" | "context", order?: unknown }} wiring
 * @returns {import("../core/types.js").Attach}
 */
export function prompt(wiring) {
  return (ctx, seam) => {
    const { id } = seam.plugin.definition;
    const variable = `${id}__${seam.name}`.toLowerCase().replaceAll("-", "_");
    /** @param {{ agent?: any }} context */
    const textFor = (context) => consultSync(seam, wiring, { args: [context], agent: context.agent }).result ?? "";

    ctx.systemPrompt.variable(variable, textFor);
    ctx.systemPrompt[wiring.part]({
      name: `plugin:${id}:${seam.name}`,
      order: evaluate({ options: seam.options }, wiring.order) ?? sandboxPolicyOrder(ctx) + 1,
      text: `{{${variable}}}`,
    });

    onAssembly(ctx, async (assembly, context, next) => {
      const session = context.agent?.session;
      const work = startingWork.get(session);
      if (!work) return next();
      await waitAtMost(FIRST_PROMPT_GRACE_MS, work);
      assembly.variables[variable] = textFor(context);
      // The plugin's other parts of the prompt are further down, and must find the work too.
      const assembled = await next();
      startingWork.delete(session);
      return assembled;
    });
  };
}

/**
 * Keeps braces in the tools' own words from being read as variables.
 * @param {any} ctx
 */
export function keepToolDocsAsText(ctx) {
  const reference = `{{${TOOLS_VARIABLE}}}`;
  onAssembly(ctx, async (_assembly, _context, next) => {
    const assembly = await next();
    const section = assembly.sections.find((/** @type {any} */ { name }) => name === TOOLS_SECTION);
    // Another plugin may have seen to it.
    if (section && !section.text.includes(reference)) {
      assembly.variables[TOOLS_VARIABLE] = section.text;
      section.text = reference;
    }
    return assembly;
  });
}

/**
 * @param {any} ctx
 * @param {(assembly: any, context: any, next: () => Promise<any>) => Promise<any>} listener
 */
function onAssembly(ctx, listener) {
  ctx.on("system-prompt/assemble", listener);
}

/**
 * @param {any} ctx
 * @returns {number}
 */
function sandboxPolicyOrder(ctx) {
  return ctx.systemPrompt.getContextOrder?.("SANDBOX_POLICY") ?? SANDBOX_POLICY_ORDER;
}
