// The driver's orders for contract tests. They stand in for a plugin's Go half, and watch its wrappers.

import { createRequire } from "node:module";
import { setImmediate as settle } from "node:timers/promises";

/**
 * @typedef {{ plugin: string, seam: string }} Target
 * @typedef {{ properties?: Record<string, any>, items?: any, view?: string }} Schema
 */

/** What one proof has brought about. */
class Observation {
  fired = false;
  /**
   * Whether the harness blocked on Go, if Go was asked.
   * @type {boolean | undefined}
   */
  blocked;
  /**
   * Each request that the harness gave, or for a call each reply, before defaults were filled in.
   * @type {any[]}
   */
  payloads = [];
}

/** @param {any} ctx */
export function contractOrders(ctx) {
  let observation = new Observation();

  // Calls to the harness are made from inside a tool, as a plugin makes them.
  const callTool = {
    name: "dshtest_call",
    description: "Makes one of a plugin's calls to the harness.",
    parameters: { type: "object", properties: {} },
    output: {
      schema: { type: "string" },
      render: (/** @type {unknown} */ _args, /** @type {string} */ text) => [{ type: "text", text }],
    },
    /**
     * @param {Target & { request: unknown }} args
     * @param {any} call
     */
    async execute(args, call) {
      const reply = await seamOf(args).serve(args.request, { agent: call.agent, signal: call.signal, tool: call });
      observation.fired = true;
      return JSON.stringify(reply ?? null);
    },
  };

  return {
    cordisVersion() {
      return createRequire(ctx.baseUrl)("@deepseek-ai/cordis/package.json").version;
    },

    /**
     * @param {{ plugin: string }} target
     * @returns {Promise<string>} Why a blocking call cannot reach the real Go half, or "".
     */
    async proveBridge({ plugin }) {
      try {
        await pluginOf(plugin).sidecar.prove();
        return "";
      } catch (error) {
        return /** @type {Error} */ (error).message;
      }
    },

    /**
     * Answers one seam with a set reply, and the plugin's other seams with none.
     * @param {Target & { reply: unknown, options: object | null }} proof
     */
    standIn(proof) {
      const plugin = pluginOf(proof.plugin);
      const seam = seamOf(proof);
      const current = new Observation();
      observation = current;

      /** @type {(request: { method: string }, blocked: boolean) => unknown} */
      const answer = ({ method }, blocked) => {
        if (method.split("/")[0] !== proof.seam) return {};
        current.fired = true;
        current.blocked = blocked;
        return proof.reply;
      };
      plugin.sidecar.callBlocking = (/** @type {any} */ request) => answer(request, true);
      plugin.sidecar.call = async (/** @type {any} */ request) => answer(request, false);
      recordPayloads(seam, current);
      // One seam that refuses would otherwise fail the proofs of all the others.
      for (const other of plugin.seams) other.refuses = false;
      Object.assign(seam.options, proof.options);

      const tools = ctx.get("tools");
      if (seam.definition.call && !tools.get(callTool.name)) tools.register(callTool);
      plugin.answersChanged();
    },

    /** @param {{ plugin: string, edits: object }} order */
    async editSettings({ plugin, edits }) {
      const settings = ctx.get("settings");
      const before = pluginOf(plugin).config;
      try {
        await settings.update(plugin, edits);
        await settle();
        if (pluginOf(plugin).config !== before) observation.fired = true;
        return JSON.stringify(pluginOf(plugin).review());
      } catch (error) {
        return String(error);
      }
    },

    /** @param {Target} target */
    inspect(target) {
      const seam = seamOf(target);
      const { shape, definition } = seam;
      const { fired, blocked, payloads } = observation;
      const schema = definition[harnessPartOf(seam)];
      return {
        shape: shape?.name,
        idle: shape?.idle,
        fired,
        problem: seam.trouble ?? misstatedBlocking(shape?.blocks, blocked),
        loses: definition.loses,
        unseen: schema && payloads.length > 0 ? unseenFields(schema, payloads, seam.plugin.harness.views) : [],
      };
    },
  };
}

/** @param {string} id */
export function pluginOf(id) {
  const plugin = /** @type {any} */ (globalThis)[Symbol.for("dshgen.plugins")]?.get(id);
  if (!plugin) throw new Error(`the plugin ${id} is not mounted`);
  return plugin;
}

/** @param {Target} target */
function seamOf({ plugin, seam }) {
  return pluginOf(plugin).seams.find((/** @type {any} */ { name }) => name === seam);
}

/** @param {any} seam */
function harnessPartOf(seam) {
  return seam.definition.call ? "reply" : "request";
}

/**
 * @param {any} seam
 * @param {Observation} observation
 */
function recordPayloads(seam, observation) {
  const { conformed } = Object.getPrototypeOf(seam);
  /** @type {(part: string, given: unknown) => unknown} */
  seam.conformed = (part, given) => {
    if (part === harnessPartOf(seam)) observation.payloads.push(given);
    return conformed.call(seam, part, given);
  };
}

/**
 * @param {boolean | undefined} declared
 * @param {boolean | undefined} observed
 */
function misstatedBlocking(declared, observed) {
  if (declared === undefined || observed === undefined || declared === observed) return undefined;
  return `expected blocks: ${declared}, found that the harness ${observed ? "blocks" : "does not block"} on it`;
}

/**
 * Lists the declared fields that none of the values has, as dotted paths.
 * @param {Schema} schema
 * @param {any[]} values
 * @param {Record<string, (source: unknown) => unknown>} views
 * @returns {string[]}
 */
function unseenFields(schema, values, views) {
  if (schema.items) return unseenFields(schema.items, values.flat(), views);
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const found = values.map((value) => (field.view ? views[field.view](value?.[name]) : value?.[name]));
    const present = found.filter((value) => value !== undefined);
    if (present.length === 0) return [name];
    return unseenFields(field, present, views).map((inner) => `${name}.${inner}`);
  });
}
