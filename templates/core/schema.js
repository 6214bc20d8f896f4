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
 * @property {Schema | boolean} [additionalProperties]
 * @property {any} [default]
 * @property {string} [view] The value is computed from the source, not copied.
 *
 * @typedef {(string | number)[]} Path
 *
 * @typedef {object} Issue
 * @property {Path} path
 * @property {string} message
 * @property {boolean} [missing] It leaves a required field without a value.
 *
 * @typedef {object} Options
 * @property {boolean} [strict] An undeclared key is an issue too.
 * @property {Record<string, (source: any) => unknown>} [views]
 */

const LONGEST_QUOTE = 60;

/**
 * Returns the declared part of a value. What does not fit is left out or set to its default, and listed.
 * @param {Schema} schema
 * @param {unknown} input
 * @param {Options} [options]
 * @returns {{ value: any, issues: Issue[] }}
 */
export function conform(schema, input, options = {}) {
  const checker = new Checker(options);
  const value = checker.value(schema, input, []);
  return { value, issues: checker.issues };
}

/**
 * @param {Issue} issue
 * @returns {string} For example: scores.a[1]: expected an integer, found "2"
 */
export function explain({ path, message }) {
  if (path.length === 0) return message;
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return `${steps.join("").replace(/^\./, "")}: ${message}`;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isMap(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

class Checker {
  /** @type {Issue[]} */
  issues = [];
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @param {Schema} schema
   * @param {any} given
   * @param {Path} path
   * @returns {any} Undefined if it does not fit.
   */
  value(schema, given, path) {
    const expected = unmetExpectation(schema, given);
    if (expected) {
      this.issues.push({ path, message: `expected ${expected}, found ${describe(given)}` });
      return undefined;
    }
    if (schema.items) return this.#list(schema.items, given, path);
    if (schema.properties) return this.#object(schema, given, path);
    if (isMap(schema.additionalProperties)) return this.#map(schema.additionalProperties, given, path);
    return given;
  }

  /**
   * @param {Schema} itemSchema
   * @param {unknown[]} list
   * @param {Path} path
   */
  #list(itemSchema, list, path) {
    const items = Array.from(list, (item, index) => this.value(itemSchema, item, [...path, index]));
    return items.filter((item) => item !== undefined);
  }

  /**
   * @param {Schema} valueSchema
   * @param {object} map
   * @param {Path} path
   */
  #map(valueSchema, map, path) {
    const entries = Object.entries(map).map(([key, value]) => [key, this.value(valueSchema, value, [...path, key])]);
    return Object.fromEntries(entries);
  }

  /**
   * @param {Schema} schema
   * @param {Record<string, unknown>} object
   * @param {Path} path
   */
  #object({ properties = {}, required = [] }, object, path) {
    /** @type {Record<string, unknown>} */
    const kept = {};
    for (const [name, field] of Object.entries(properties)) {
      const value = this.#field(field, fieldOf(object, name), [...path, name], required.includes(name));
      if (value !== undefined) kept[name] = value;
    }
    if (this.#options.strict) {
      const message = `is not one of: ${Object.keys(properties).join(", ") || "(none)"}`;
      for (const name of Object.keys(object)) {
        if (!Object.hasOwn(properties, name)) this.issues.push({ path: [...path, name], message });
      }
    }
    return kept;
  }

  /**
   * @param {Schema} field
   * @param {unknown} given
   * @param {Path} path
   * @param {boolean} required
   */
  #field(field, given, path, required) {
    if (field.view) return this.#options.views?.[field.view](given);
    if (given === undefined || given === null) {
      if (required) this.issues.push({ path, message: "is required", missing: true });
      return field.default;
    }
    const value = this.value(field, given, path);
    if (value === undefined && required) this.issues[this.issues.length - 1].missing = true;
    return value ?? field.default;
  }
}

/**
 * A class's getter counts as a field. What every object inherits, such as constructor, does not.
 * @param {Record<string, unknown>} object
 * @param {string} name
 */
function fieldOf(object, name) {
  return name in Object.prototype && !Object.hasOwn(object, name) ? undefined : object[name];
}

/** @type {Record<string, { noun: string, fits: (value: unknown) => boolean }>} */
const TYPES = {
  string: { noun: "a string", fits: (value) => typeof value === "string" },
  boolean: { noun: "a boolean", fits: (value) => typeof value === "boolean" },
  integer: { noun: "an integer", fits: Number.isSafeInteger },
  number: { noun: "a number", fits: Number.isFinite },
  array: { noun: "a list", fits: Array.isArray },
  object: { noun: "a map", fits: isMap },
};

/**
 * @param {Schema} schema
 * @param {any} value
 * @returns {string | undefined}
 */
function unmetExpectation(schema, value) {
  if (schema.enum) return schema.enum.includes(value) ? undefined : `one of ${schema.enum.join(", ")}`;
  if (schema.type && !TYPES[schema.type].fits(value)) return TYPES[schema.type].noun;
  if (schema.minimum !== undefined && value < schema.minimum) return `at least ${schema.minimum}`;
  if (schema.maximum !== undefined && value > schema.maximum) return `at most ${schema.maximum}`;
  return undefined;
}

/** @param {unknown} value */
function describe(value) {
  if (value === undefined || value === null) return "nothing";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return "a map";
  if (typeof value === "function") return "a function";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
}
