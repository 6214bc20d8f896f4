// The driver's orders for contract tests. They stand in for a plugin's Go half, and watch its wrappers.

import { createRequire } from "node:module";
import { setImmediate as settle } from "node:timers/promises";

/** @param {string} id */
function pluginOf(id) {
  const plugin = /** @type {any} */ (globalThis)[Symbol.for("dshgen.plugins")]?.get(id);
  if (!plugin) throw new Error(`the plugin ${id} is not mounted`);
  return plugin;
}

/** @param {{ plugin: string, seam: string }} target */
function seamOf({ plugin, seam }) {
  return pluginOf(plugin).seams.find((/** @type {any} */ { name }) => name === seam);
}

/** @param {any} ctx */
export function contractOrders(ctx) {
  let fired = false;

  // Calls to the harness are made from inside a tool, as a plugin makes them.
  const callTool = {
    name: "dshtest_call",
    description: "Makes one of a plugin's calls to the harness.",
    parameters: { type: "object", properties: {} },
    output: {
      schema: { type: "string" },
      render: (/** @type {unknown} */ _, /** @type {string} */ text) => [{ type: "text", text }],
    },
    /** @type {(args: any, exec: any) => Promise<string>} */
    async execute(args, exec) {
      const reply = await seamOf(args).serve(args.request, { agent: exec.agent, signal: exec.signal, exec });
      fired = true;
      return JSON.stringify(reply ?? null);
    },
  };

  return {
    cordisVersion() {
      return createRequire(ctx.baseUrl)("@deepseek-ai/cordis/package.json").version;
    },

    /**
     * Answers one seam with a set reply, and the plugin's other seams with none.
     * @param {{ plugin: string, seam: string, reply: unknown, options: object | null }} proof
     */
    standIn(proof) {
      const plugin = pluginOf(proof.plugin);
      if (!plugin.running) throw new Error(`the Go half of ${proof.plugin} did not start`);
      /** @param {string} method */
      const answer = (method) => {
        if (method.split("/")[0] !== proof.seam) return {};
        fired = true;
        return proof.reply;
      };
      fired = false;
      plugin.callSync = answer;
      plugin.call = async (/** @type {string} */ method) => answer(method);
      // One seam that refuses would otherwise fail the proofs of all the others.
      for (const seam of plugin.seams) seam.refuses = false;
      Object.assign(seamOf(proof).options, proof.options);
      if (seamOf(proof).definition.call && !ctx.get("tools").get(callTool.name)) ctx.get("tools").register(callTool);
      plugin.changed();
    },

    /** @param {{ plugin: string, edits: object }} order */
    async editSettings({ plugin: id, edits }) {
      const before = pluginOf(id).config;
      try {
        await ctx.get("settings").update(id, edits);
        await settle();
        fired ||= pluginOf(id).config !== before;
        return JSON.stringify(
          ctx
            .get("settings")
            .describe?.()
            .find((/** @type {any} */ { ns }) => ns === id),
        );
      } catch (error) {
        return String(error);
      }
    },

    /** @param {{ plugin: string, seam: string }} target */
    inspect(target) {
      const { shape, problem, lastFailure, definition } = seamOf(target);
      return { shape: shape?.name, idle: shape?.idle, fired, problem: problem ?? lastFailure, loses: definition.loses };
    },
  };
}
