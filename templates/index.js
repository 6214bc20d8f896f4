// Joins the layers: it turns a plugin's generated definition into what the harness's loader mounts.

import { fileURLToPath } from "node:url";
import { messageOf } from "./bridge/errors.js";
import { Programs } from "./bridge/programs.js";
import { Channel } from "./core/channel.js";
import { Plugin } from "./core/plugin.js";
import { Warnings } from "./core/warnings.js";
import { after, before, invoke, listen, register, rescue, waterfall } from "./core/wiring.js";
import { harnessOf } from "./harness/harness.js";
import { prompt } from "./harness/prompt.js";
import { exportedConfig, readRow } from "./harness/volatile.js";
import { serveChannel } from "./harness/web.js";

/**
 * @typedef {import("./core/types.js").PluginDefinition} PluginDefinition
 * @typedef {import("./core/types.js").Shape} Shape
 */

/** @type {Record<string, (wiring: any) => import("./core/types.js").Attach>} */
const KINDS = { before, after, rescue, register, listen, waterfall, invoke, prompt };

/** The test kit finds mounted plugins on globalThis under this key, by row id. */
const MOUNTED = Symbol.for("dshgen.plugins");

/**
 * The plugin injects nothing at its top: on a provider's reload, the loader would mount it again with its boot-time config.
 * @param {PluginDefinition} generated
 */
export async function load(generated) {
  const [seams, Config] = await Promise.all([Promise.all(generated.seams.map(loadSeam)), exportedConfig(generated)]);
  const definition = { ...generated, seams };
  /** @type {Programs | undefined} */
  let programs;

  /**
   * Never throws, since that would stop the harness from booting.
   * @param {any} ctx
   * @param {unknown} row
   */
  const apply = async (ctx, row) => {
    const warnings = new Warnings(definition.name);
    try {
      const channel = openChannel(ctx, definition.id, warnings);
      const harness = harnessOf(ctx);
      programs ??= new Programs({
        bin: fileURLToPath(new URL("../bin", import.meta.url)),
        main: definition.id,
        shelf: harness.homePath("dshgen-running"),
      });
      const plugin = new Plugin(ctx, definition, row, { harness, programs, warnings, channel, readRow });
      listAsMounted(ctx, plugin);
      await plugin.start();
    } catch (error) {
      warnings.report(`could not start: ${messageOf(error)}`);
    }
  };
  return { Config, apply };
}

/**
 * It comes before all else, so that the page can tell of a plugin that did not start.
 * @param {any} ctx
 * @param {string} id
 * @param {Warnings} warnings
 */
function openChannel(ctx, id, warnings) {
  const channel = new Channel();
  channel.offer(ctx, "warnings", () => warnings.current());
  serveChannel(ctx, id, channel, (problem) => warnings.fault(`the web UI cannot reach it: ${problem}.`));
  return channel;
}

/** @param {import("./core/types.js").SeamDefinition} seam */
async function loadSeam(seam) {
  return { ...seam, shapes: await Promise.all(seam.shapes.map(loadShape)) };
}

/**
 * @param {Shape} shape
 * @returns {Promise<Shape>}
 */
async function loadShape(shape) {
  if (shape.wiring) return { ...shape, attach: KINDS[shape.wiring.kind](shape.wiring) };
  if (!shape.adapter) return shape;
  const adapter = await import(`./adapters/${shape.adapter}.js`);
  return { ...shape, attach: adapter.default };
}

/**
 * @param {any} ctx
 * @param {Plugin} plugin
 */
function listAsMounted(ctx, plugin) {
  const global = /** @type {any} */ (globalThis);
  global[MOUNTED] ??= new Map();
  const { id } = plugin.definition;
  ctx.effect(() => {
    global[MOUNTED].set(id, plugin);
    return () => {
      if (global[MOUNTED].get(id) === plugin) global[MOUNTED].delete(id);
    };
  });
}
