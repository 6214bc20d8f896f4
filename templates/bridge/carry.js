// Carries changes of environment through a sandbox's runner to the command inside it.
//
// The runner gets the command's environment, so a PATH or LD_PRELOAD there would act outside the sandbox.
// Instead each change travels under an inert name, and a helper program, run inside, applies it and execs the command.

/**
 * @typedef {{ set: Record<string, string>, unset: string[] }} Changes
 * @typedef {{ argv: string[], env?: Record<string, string | undefined> }} Launch
 */

/** The helper's first argument. Plugins of every version know a helper by it, so that one can serve them all. */
const HELPER_MARK = "exec-with-carried-env";

/** Linux takes NAME=value up to this many bytes. */
const LONGEST_VARIABLE = 131_071;
/** A piece of this many characters stays below that, at four bytes each and with its longer name. */
const PIECE = /[\s\S]{1,30000}/gu;

/**
 * @param {Launch} launch
 * @param {number} commandAt Where the command starts in the argv.
 * @param {Changes} changes
 * @param {string} helper
 * @returns {Launch}
 */
export function carry(launch, commandAt, changes, helper) {
  const runner = launch.argv.slice(0, commandAt);
  const command = launch.argv.slice(commandAt);
  // Another plugin's helper may be an older one, which knows less.
  if (runner.at(-1) === HELPER_MARK) runner.splice(-2);
  if (command[1] === HELPER_MARK) command.splice(0, 2);
  // bwrap hides the host's /tmp, and with it a helper that is kept there.
  if (helper.startsWith("/tmp/") && runner.includes("--tmpfs")) runner.splice(-1, 0, "--ro-bind", helper, helper);
  return { ...launch, env: withCarriers(launch.env, changes), argv: [...runner, helper, HELPER_MARK, ...command] };
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {string | undefined} Why no process can be given this variable.
 */
export function whyUncarriable(name, value) {
  if (name === "" || /[=\0]/.test(name)) return "that is not a valid name";
  if (value.includes("\0")) return "its value holds a NUL";
  if (Buffer.byteLength(`${name}=${value}`) > LONGEST_VARIABLE) return `it is over ${LONGEST_VARIABLE} bytes`;
  return undefined;
}

/**
 * @param {Launch["env"]} given
 * @param {Changes} changes
 */
function withCarriers(given, { set, unset }) {
  const env = { ...given };
  /** @param {string} name An earlier plugin may have set it. */
  const forget = (name) => {
    delete env[`DSH_SET_${name}`];
    for (let index = 1; `DSH_MORE_${index}_${name}` in env; index++) delete env[`DSH_MORE_${index}_${name}`];
  };

  for (const name of unset) {
    forget(name);
    env[`DSH_UNSET_${name}`] = "";
  }
  // The helper lets a set win over an unset.
  for (const [name, value] of Object.entries(set)) {
    forget(name);
    const [first = "", ...more] = piecesOf(name, value);
    env[`DSH_SET_${name}`] = first;
    for (const [index, piece] of more.entries()) env[`DSH_MORE_${index + 1}_${name}`] = piece;
  }
  return env;
}

/**
 * The longer name can push a variable that the kernel would take over its limit.
 * @param {string} name
 * @param {string} value
 */
function piecesOf(name, value) {
  const fits = Buffer.byteLength(`DSH_SET_${name}=${value}`) <= LONGEST_VARIABLE;
  return fits ? [value] : (value.match(PIECE) ?? []);
}
