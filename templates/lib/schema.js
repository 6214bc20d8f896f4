// Checks a value against the subset of JSON Schema that dshgen generates, and fills in defaults.

/**
 * @typedef {object} Schema
 * @property {"string" | "integer" | "number" | "boolean" | "array" | "object"} [type]
 * @property {string} [description]
 * @property {string[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema | false} [additionalProperties]
 * @property {any} [default]
 * @property {string} [view] The value is computed from the source, not copied.
 *
 * @typedef {{ path: (string | number)[], message: string, missing?: boolean }} Issue
 * @typedef {{ strict?: boolean, views?: Record<string, (source: any) => any> }} Options
 */

/**
 * Returns the declared part of a value. What does not fit is left out or set to its default, and listed.
 * @param {Schema} schema
 * @param {unknown} input
 * @param {Options} [options] With `strict`, an undeclared key is an issue too.
 * @returns {{ value: any, issues: Issue[] }}
 */
export function conform(schema, input, options = {}) {
  /** @type {Issue[]} */
  const issues = [];

  /** @type {(schema: Schema, value: any, path: Issue["path"]) => any} */
  const visit = (schema, value, path) => {
    const expected = mismatch(schema, value);
    if (expected) {
      issues.push({ path, message: `expected ${expected}, found ${describe(value)}` });
      return undefined;
    }
    const { items, properties, additionalProperties: values } = schema;
    if (items) {
      return [...value].map((item, i) => visit(items, item, [...path, i])).filter((item) => item !== undefined);
    }
    if (properties) return visitFields(schema, properties, value, path);
    if (!values) return value;
    return Object.fromEntries(Object.keys(value).map((key) => [key, visit(values, value[key], [...path, key])]));
  };

  /** @type {(schema: Schema, fields: Record<string, Schema>, object: any, path: Issue["path"]) => any} */
  const visitFields = (schema, fields, object, path) => {
    /** @type {Record<string, any>} */
    const kept = {};
    for (const [name, field] of Object.entries(fields)) {
      const given = name in Object.prototype && !Object.hasOwn(object, name) ? undefined : object[name];
      const absent = given === undefined || given === null;
      let value;
      if (field.view) value = options.views?.[field.view](given);
      else value = (absent ? undefined : visit(field, given, [...path, name])) ?? field.default;
      if (value !== undefined) kept[name] = value;
      else if (!field.view && schema.required?.includes(name)) {
        if (absent) issues.push({ path: [...path, name], message: "is required" });
        issues[issues.length - 1].missing = true;
      }
    }
    for (const name of options.strict ? Object.keys(object) : []) {
      if (Object.hasOwn(fields, name)) continue;
      issues.push({ path: [...path, name], message: `is not one of: ${Object.keys(fields).join(", ") || "(none)"}` });
    }
    return kept;
  };

  return { value: visit(schema, input, []), issues };
}

/** @param {Issue} issue */
export function explain({ path, message }) {
  const name = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  return name ? `${name.slice(1)}: ${message}` : message;
}

/**
 * @param {Schema} schema
 * @param {any} value
 * @returns {string | undefined} What was expected, if the value is not that.
 */
function mismatch({ type, enum: choices, minimum = -Infinity, maximum = Infinity }, value) {
  if (choices) return choices.includes(value) ? undefined : `one of ${choices.join(", ")}`;
  if (type === "array") return Array.isArray(value) ? undefined : "a list";
  if (type === "object") return value && typeof value === "object" && !Array.isArray(value) ? undefined : "a map";
  if (type === "integer" && !Number.isSafeInteger(value)) return "an integer";
  if (type === "number" && !Number.isFinite(value)) return "a number";
  if ((type === "string" || type === "boolean") && typeof value !== type) return `a ${type}`;
  if (typeof value !== "number") return undefined;
  if (value < minimum) return `at least ${minimum}`;
  return value > maximum ? `at most ${maximum}` : undefined;
}

/** @param {unknown} value */
function describe(value) {
  const longest = 60;
  if (value === undefined || value === null) return "nothing";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  if (typeof value === "string") return JSON.stringify(value.length > longest ? `${value.slice(0, longest)}…` : value);
  return typeof value === "function" ? "a function" : String(value);
}
