// Reads and writes the dotted field paths of a seam's file.

/**
 * Where a value comes from: a path, `{ const: value }`, a number or a boolean as it is, or a list or a map of sources.
 * @typedef {any} Source
 */

/**
 * @param {any} roots
 * @param {string} path
 */
export function read(roots, path) {
  let value = roots;
  for (const step of path.split(".")) value = value?.[step];
  return value;
}

/**
 * @param {unknown} roots
 * @param {Record<string, unknown>} expected The value that each path must have.
 */
export function hasValues(roots, expected) {
  return Object.entries(expected).every(([path, value]) => read(roots, path) === value);
}

/**
 * @param {object} roots
 * @param {Source} source
 * @returns {any}
 */
export function evaluate(roots, source) {
  if (typeof source === "string") return read(roots, source);
  if (typeof source !== "object" || source === null) return source;
  if (Array.isArray(source)) return source.map((item) => evaluate(roots, item));

  const keys = Object.keys(source);
  if (keys.length === 1 && keys[0] === "const") return structuredClone(source.const);
  const entries = keys.map((key) => [key, evaluate(roots, source[key])]);
  // The harness refuses to store a key whose value is undefined.
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * Returns roots with a value at a path. It copies along the way, since the harness freezes or shares what it passes.
 * @param {any} roots
 * @param {string} path
 * @param {unknown} value
 * @returns {any}
 */
export function withValue(roots, path, value) {
  const [step, ...rest] = path.split(".");
  const copy = Array.isArray(roots) ? [...roots] : { ...roots };
  copy[step] = rest.length > 0 ? withValue(roots?.[step], rest.join("."), value) : value;
  return copy;
}
