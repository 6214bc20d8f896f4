// From 0.1.7, live options are the fields that a plugin's exported Config marks volatile.

import { isMap } from "../core/schema.js";

const VOLATILE = Symbol.for("cosmokit.volatile.write");
const SCHEMA_LIBRARY = "@deepseek-ai/schemastery";

/** @typedef {import("../core/schema.js").Schema} Schema */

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
  return Object.fromEntries(entries);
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

  /** @param {(schema: Schema) => any} fieldFor */
  const objectOf = (fieldFor) => {
    const fields = Object.entries(config.properties ?? {}).map(([name, schema]) => {
      const field = fieldFor(schema);
      return [name, live.includes(name) ? field.volatile() : field];
    });
    return z.object(Object.fromEntries(fields));
  };
  // The types are for forms. Checking stays with the plugin, as a fault found here would stop the boot.
  const typed = objectOf((schema) => typedField(z, schema));
  const lenient = objectOf(() => z.any());
  return Object.defineProperty(typed, "~standard", { value: lenient["~standard"] });
}

/**
 * @param {any} z
 * @param {Schema} schema
 * @returns {any}
 */
function typedField(z, schema) {
  return typeOf(z, schema)
    .default(schema.default)
    .description(schema.description ?? "");
}

/**
 * @param {any} z
 * @param {Schema} schema
 */
function typeOf(z, schema) {
  if (schema.enum) return z.union(schema.enum);
  if (schema.items) return z.array(typedField(z, schema.items));
  if (schema.type === "integer") return z.number().step(1);
  if (schema.type && schema.type !== "object") return z[schema.type]();
  return z.any();
}
