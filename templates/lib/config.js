// Merges and checks a plugin's config.

import { conform, explain } from "./schema.js";

/**
 * @typedef {import("./plugin.js").Definition} Definition
 * @typedef {{ field: string, reason: string }} Problem
 */

/**
 * @param {Definition} definition
 * @param {any} row The config of the plugin's row.
 * @param {Record<string, unknown>} [settings] The live fields, if the harness keeps those apart.
 * @returns {{ value: Record<string, any>, problems: Problem[], complete: boolean }}
 */
export function resolveConfig(definition, row, settings = {}) {
  /** @type {Problem[]} */
  const problems = [];
  const given = Object.entries(row ?? {}).map(([name, value]) => [name, isVolatile(value) ? value.get() : value]);
  for (const [name, value] of Object.entries(settings)) {
    if (definition.live.includes(name)) given.push([name, value]);
    else
      problems.push({
        field: name,
        reason: `${name}: is not one of the live settings (${definition.live.join(", ")})`,
      });
  }
  const isMap = typeof (row ?? {}) === "object" && !Array.isArray(row);
  const { value, issues } = conform(definition.config, isMap ? Object.fromEntries(given) : row, { strict: true });
  problems.push(...issues.map((issue) => ({ field: String(issue.path[0]), reason: explain(issue) })));
  return { value, problems, complete: isMap && !issues.some((issue) => issue.missing) };
}

/** @type {(value: any) => boolean} */
const isVolatile = (value) => value instanceof Object && Symbol.for("cosmokit.volatile.write") in value;

/**
 * Later releases draw a settings page from the plugin's exported Config, for the fields marked volatile.
 * @param {Definition} definition
 * @returns {Promise<object | undefined>} Undefined where the harness has no such fields.
 */
export async function volatileConfig(definition) {
  // The harness's own copy. A plugin linked from a folder cannot reach it, and goes without the page.
  const library = "@deepseek-ai/schemastery";
  const z = (await import(library).catch(() => undefined))?.default;
  if (!z?.any().volatile) return undefined;

  /** @param {(schema: import("./schema.js").Schema) => any} build */
  const object = (build) => {
    const fields = Object.entries(definition.config.properties ?? {});
    return z.object(
      Object.fromEntries(
        fields.map(([name, field]) => [name, definition.live.includes(name) ? build(field).volatile() : build(field)]),
      ),
    );
  };
  // The types are for the page. Checking stays with resolveConfig, as a fault found here would stop the boot.
  const lenient = object(() => z.any())["~standard"];
  return Object.defineProperty(
    object((field) => formField(z, field)),
    "~standard",
    { value: lenient },
  );
}

/**
 * @param {any} z
 * @param {import("./schema.js").Schema} schema
 * @returns {any}
 */
function formField(z, schema) {
  let field = z.any();
  if (schema.enum) field = z.union(schema.enum);
  else if (schema.items) field = z.array(formField(z, schema.items));
  else if (schema.type === "integer") field = z.number().step(1);
  else if (schema.type && schema.type !== "object") field = z[schema.type]();
  return field.default(schema.default).description(schema.description ?? "");
}
