// Describes a tool in the terms that the harness's registry and its Code mode understand.

import { isMap } from "../core/schema.js";

/** @typedef {import("../core/schema.js").Schema} Schema */

/**
 * @param {{ name: string, description: string, parameters: Schema }} tool
 * @param {(args: unknown, call: any) => Promise<string>} execute
 */
export function defineTool({ name, description, parameters }, execute) {
  return {
    name,
    description,
    // The harness ends the run on whatever does not survive this, such as -0.
    parameters: JSON.parse(JSON.stringify(inCodeModeSubset(parameters))),
    execute,
    output: {
      schema: { type: "string" },
      render: (/** @type {unknown} */ _args, /** @type {string} */ text) => [{ type: "text", text }],
    },
  };
}

/**
 * One keyword that Code mode does not know makes all of a tool's parameters untyped.
 * So bounds and the type of a map's values are put into words. The wrapper still enforces them.
 * @param {Schema} schema
 * @returns {Schema}
 */
function inCodeModeSubset(schema) {
  const { minimum, maximum, ...kept } = schema;
  const sentences = [schema.description];
  if (minimum !== undefined) sentences.push(`Minimum: ${minimum}.`);
  if (maximum !== undefined) sentences.push(`Maximum: ${maximum}.`);

  if (isMap(schema.additionalProperties)) {
    kept.additionalProperties = true;
    const values = schema.additionalProperties;
    if (values.type) sentences.push(`Each value follows this schema: ${JSON.stringify(values)}`);
  }
  if (schema.items) kept.items = inCodeModeSubset(schema.items);
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([name, field]) => [name, inCodeModeSubset(field)]);
    kept.properties = Object.fromEntries(fields);
  }

  const description = sentences.filter(Boolean).join(" ");
  return description ? { ...kept, description } : kept;
}
