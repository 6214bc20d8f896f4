// Reads and writes the dotted field paths of a seam's spec.

/**
 * @param {any} root
 * @param {string} path
 */
export function read(root, path) {
  return path.split(".").reduce((value, step) => value?.[step], root);
}

/**
 * Returns root with the value at path. It copies along the way, since the harness freezes or shares what it passes.
 * @param {any} root
 * @param {string} path
 * @param {unknown} value
 * @returns {any}
 */
export function withValue(root, path, value) {
  const [step, ...rest] = path.split(".");
  const inner = rest.length > 0 ? withValue(root?.[step], rest.join("."), value) : value;
  return Object.assign(Array.isArray(root) ? [...root] : { ...root }, { [step]: inner });
}
