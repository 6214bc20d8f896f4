// From 0.1.7, live options are the fields that a plugin's exported Config marks volatile.

import { isMap } from "../core/schema.js";

const VOLATILE = Symbol.for("cosmokit.volatile.write");
const SCHEMA_LIBRARY = "@deepseek-ai/schemastery";

/**
 * Reads a row's config, in which each volatile field is a reference that the loader updates in place.
 * @param {unknown} row
 */
export function readRow(row) {
  if (!isMap(row)) return row;
  const entries = Object.entries(row).map(([name, value]) => {
    const isVolatile = value instanceof Object && VOLATILE in value;
    return [name, isVolatile ? value.get() : value];
  });
  // A field that the row does not set has a reference too.
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * @param {import("../core/types.js").PluginDefinition} definition
 * @returns {Promise<object | undefined>} Undefined where the harness has no such fields.
 */
export async function exportedConfig({ config, live }) {
  if (live.length === 0) return undefined;
  // The harness's own copy. A plugin linked from a folder cannot reach it, and goes without.
  const library = await import(SCHEMA_LIBRARY).catch(() => undefined);
  const z = library?.default;
  if (!z?.any().volatile) return undefined;

  // Checking stays with the plugin. A fault found here would stop the boot, and keep the page's form from loading.
  const names = Object.keys(config.properties ?? {});
  return z.object(Object.fromEntries(names.map((name) => [name, live.includes(name) ? z.any().volatile() : z.any()])));
}
