// Carries changes of environment through the sandbox's runner to the command inside it.
//
// The harness gives the runner the command's environment, so a PATH or LD_PRELOAD there would act outside the sandbox.
// Instead each change travels under an inert name, and the plugin's binary, run inside, applies it and execs the command.

/** @typedef {{ set?: Record<string, string>, unset?: string[] }} Changes */

const HELPER = "exec-with-carried-env";

/**
 * @param {any} spec A subprocess spec.
 * @param {number} commandAt Where the command starts in its argv.
 * @param {Changes} changes
 * @param {string} binary
 */
export function carry(spec, commandAt, { set = {}, unset = [] }, binary) {
  const env = { ...spec.env };
  for (const name of unset) {
    delete env[`DSH_SET_${name}`];
    env[`DSH_UNSET_${name}`] = "";
  }
  // The helper lets a set win over an earlier plugin's unset.
  for (const [name, value] of Object.entries(set)) env[`DSH_SET_${name}`] = value;
  /** @type {string[]} */
  const runner = spec.argv.slice(0, commandAt);
  const command = spec.argv.slice(commandAt);
  // One helper serves every plugin.
  if (runner.at(-1) === HELPER || command[1] === HELPER) return { ...spec, env };
  // bwrap hides the host's /tmp, and with it a plugin installed there.
  if (binary.startsWith("/tmp/") && runner.includes("--tmpfs")) runner.splice(-1, 0, "--ro-bind", binary, binary);
  return { ...spec, env, argv: [...runner, binary, HELPER, ...command] };
}

/**
 * Drops the changes to names that the caller set itself, such as a terminal's prompt.
 * @param {Changes} changes
 * @param {object} [own]
 * @returns {Changes | undefined} Undefined if none are left.
 */
export function except({ set = {}, unset = [] }, own = {}) {
  const kept = Object.entries(set).filter(([name]) => !Object.hasOwn(own, name));
  const removed = unset.filter((name) => !Object.hasOwn(own, name));
  return kept.length + removed.length > 0 ? { set: Object.fromEntries(kept), unset: removed } : undefined;
}
