// How the harness starts an agent's shell commands and persistent terminals.

import { wrap } from "../core/wrap.js";
import { DeferredProcess } from "./deferred-process.js";
import { currentAgent, FULL_ACCESS, sandboxPolicyOf } from "./sessions.js";

/**
 * @typedef {import("../bridge/carry.js").Launch} Launch What the subprocess service is to start.
 *
 * @typedef {object} Command
 * @property {any} agent
 * @property {string} directory
 * @property {object} [env] What its caller has set.
 * @property {AbortSignal} [signal]
 *
 * @typedef {object} Preparation
 * @property {string} [notice] For the model, with the command's output.
 * @property {(launch: Launch, shellAt: number) => Launch} [adjust] It is told where the shell starts in the argv,
 *   after the sandbox's runner, or -1 if that cannot be told.
 */

/**
 * Has each command and terminal of an agent prepared before it starts.
 * @param {any} ctx
 * @param {(command: Command) => Promise<Preparation>} prepare
 * @param {(agent: any, notice: string) => void} notify
 */
export function prepareCommands(ctx, prepare, notify) {
  // The shell spreads its spec's env into the subprocess's, which keeps a symbol that no child ever sees.
  const tag = Symbol("preparation");

  /**
   * @param {any} spec
   * @param {any} agent
   * @param {AbortSignal} [signal]
   */
  const prepareSpec = async (spec, agent, signal) => {
    const { adjust, notice } = await prepare({ agent, directory: spec.workdir, env: spec.env, signal });
    if (!adjust) return { spec, notice };
    return { spec: { ...spec, env: { ...spec.env, [tag]: { adjust, command: spec.command } } }, notice };
  };

  // From 0.1.7, one async method starts both foreground and background commands.
  const hasExecute = typeof ctx.shell.execute === "function";
  wrap(ctx, ctx.shell, hasExecute ? "execute" : "run", async (stock, given, ...rest) => {
    const agent = currentAgent(ctx);
    if (!agent) return stock(given, ...rest);
    const { spec, notice } = await prepareSpec(given, agent, given.signal);
    if (notice) notify(agent, notice);
    return stock(spec, ...rest);
  });
  if (!hasExecute) {
    wrap(ctx, ctx.shell, "start", (stock, spec) => {
      const agent = currentAgent(ctx);
      if (!agent) return stock(spec);
      return new DeferredProcess((signal) => prepareSpec(spec, agent, signal), stock);
    });
  }

  wrap(ctx, ctx.subprocess, "spawn", (stock, launch, ...rest) => {
    const tagged = launch.env?.[tag];
    if (!tagged) return stock(launch, ...rest);
    return stock(tagged.adjust(launch, shellOfCommand(launch.argv, tagged.command)), ...rest);
  });

  aroundTerminalStart(ctx, async (agent, launch, start) => {
    const { adjust, notice } = await prepare({ agent, directory: launch.cwd, env: launch.env, signal: launch.signal });
    if (notice) notify(agent, notice);
    return start(adjust ? adjust(launch, shellOfTerminal(ctx, agent, launch.argv)) : launch);
  });
}

/**
 * @param {any} ctx
 * @param {(agent: any, launch: any, start: (launch: Launch) => Promise<any>) => Promise<any>} around Returns the terminal.
 */
export function aroundTerminalStart(ctx, around) {
  if (!ctx.subprocess.spawnTerminal) return;
  wrap(ctx, ctx.subprocess, "spawnTerminal", async (stock, launch, ...rest) => {
    const agent = currentAgent(ctx);
    if (!agent) return stock(launch, ...rest);
    return around(agent, launch, (adjusted) => stock(adjusted, ...rest));
  });
}

/**
 * @param {string[]} argv
 * @param {string} command
 */
function shellOfCommand(argv, command) {
  const endsInCommand = argv.at(-2) === "-c" && argv.at(-1) === command;
  return endsInCommand ? argv.length - 3 : -1;
}

/**
 * @param {any} ctx
 * @param {any} agent
 * @param {string[]} argv
 */
function shellOfTerminal(ctx, { session }, argv) {
  if (argv.includes("--")) return argv.indexOf("--") + 1;
  // With a runner in front, the start of the argv would be outside the sandbox.
  const mode = sandboxPolicyOf(ctx, session)?.mode ?? FULL_ACCESS;
  return mode === FULL_ACCESS ? 0 : -1;
}
