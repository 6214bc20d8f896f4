import { isExecutable } from "../lib/binary.js";
import { carry, except } from "../lib/carry.js";
import { DeferredProcess } from "../lib/deferred-process.js";
import { noticeBoard } from "../lib/results.js";
import { currentAgent } from "../lib/session.js";
import { wrap } from "../lib/wrap.js";

/** @type {import("../lib/shape.js").Attach} */
export default function shellEnv(ctx, seam) {
  const { plugin } = seam;
  const notify = noticeBoard(ctx);
  // The shell spreads its spec's env into the subprocess's, which keeps a symbol that no child ever sees.
  const tag = Symbol("changes");

  /** @type {(spec: any, directory: string, agent: any, signal?: AbortSignal) => Promise<{ changes?: object, notice?: string }>} */
  const ask = async (spec, directory, agent, signal) => {
    const reply = await seam.ask({ directory, session: agent }, { agent, signal });
    return { changes: except(reply, spec.env), notice: reply.notice };
  };

  /** @type {(spec: any, agent: any, signal?: AbortSignal) => Promise<{ spec: any, notice?: string }>} */
  const tagged = async (spec, agent, signal) => {
    const { changes, notice } = await ask(spec, spec.workdir, agent, signal);
    return {
      spec: changes ? { ...spec, env: { ...spec.env, [tag]: { changes, command: spec.command } } } : spec,
      notice,
    };
  };

  /** @type {(spec: any, commandAt: number, changes: object) => any} */
  const carried = (spec, commandAt, changes) => {
    if (commandAt >= 0 && isExecutable(plugin.binary)) return carry(spec, commandAt, changes, plugin.binary);
    const cause = commandAt < 0 ? "the command's argv has an unknown form" : `its binary ${plugin.binary} is gone`;
    plugin.warn(`seam ${seam.name} failed: ${cause}. ${seam.definition.loses}`);
    if (seam.refuses) throw seam.refusal(cause);
    return spec;
  };

  const executes = typeof ctx.shell.execute === "function";
  wrap(ctx, ctx.shell, executes ? "execute" : "run", async (stock, given, ...rest) => {
    const agent = currentAgent(ctx);
    if (!agent) return stock(given, ...rest);
    const { spec, notice } = await tagged(given, agent, given.signal);
    if (notice) notify(agent, notice);
    return stock(spec, ...rest);
  });

  if (!executes) {
    wrap(ctx, ctx.shell, "start", (stock, spec) => {
      const agent = currentAgent(ctx);
      return agent ? new DeferredProcess((signal) => tagged(spec, agent, signal), stock) : stock(spec);
    });
  }

  wrap(ctx, ctx.subprocess, "spawn", (stock, spec, ...rest) => {
    const order = spec.env?.[tag];
    if (!order) return stock(spec, ...rest);
    const endsInCommand = spec.argv.at(-2) === "-c" && spec.argv.at(-1) === order.command;
    return stock(carried(spec, endsInCommand ? spec.argv.length - 3 : -1, order.changes), ...rest);
  });

  if (ctx.subprocess.spawnTerminal) {
    wrap(ctx, ctx.subprocess, "spawnTerminal", async (stock, spec, ...rest) => {
      const agent = currentAgent(ctx);
      if (!agent) return stock(spec, ...rest);
      const { changes, notice } = await ask(spec, spec.cwd, agent, spec.signal);
      if (notice) notify(agent, notice);
      return stock(changes ? carried(spec, shellAt(ctx, agent, spec.argv), changes) : spec, ...rest);
    });
  }
}

/**
 * Where the shell starts in a terminal's argv, or -1 if that cannot be told.
 * @param {any} ctx
 * @param {any} agent
 * @param {string[]} argv
 */
function shellAt(ctx, { session }, argv) {
  if (argv.includes("--")) return argv.indexOf("--") + 1;
  // With a runner in front, the start of the argv would be outside the sandbox.
  const mode = ctx.get("sandboxPolicy")?.resolve({ session }).mode ?? "danger-full-access";
  return mode === "danger-full-access" ? 0 : -1;
}
