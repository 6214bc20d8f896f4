import { noticeBoard } from "../lib/results.js";
import { FAILED } from "../lib/seam.js";
import { currentAgent } from "../lib/session.js";
import { wrap } from "../lib/wrap.js";

const PERMISSION_EVENTS = ["permission/preset", "sandbox/mode"];

/** @typedef {{ agent: any, argv: string[], held: string[], handle?: any, ended?: Promise<unknown> }} Terminal */

/** @type {import("../lib/shape.js").Attach} */
export default function terminalLease(ctx, seam) {
  const { plugin } = seam;
  const notify = noticeBoard(ctx);
  /** @type {Set<Terminal>} */
  const open = new Set();

  /** @type {(terminal: Terminal, reason: string) => Promise<unknown>} */
  const end = (terminal, reason) => {
    if (!terminal.ended) {
      const text = `the persistent terminal of ${terminal.agent.session.id} was ended: ${reason}.`;
      plugin.advise(text);
      notify(
        terminal.agent,
        `[${plugin.definition.name}] The persistent terminal was ended: ${reason}. The next command starts a new one.`,
      );
      terminal.ended = Promise.resolve(terminal.handle.terminate()).catch(() => {});
    }
    return terminal.ended;
  };

  /** @type {(terminal: Terminal) => Promise<string | undefined>} Why it must end, if it must. */
  const renew = async (terminal) => {
    const { agent, argv, held } = terminal;
    const reply = await seam.ask({ argv, held, session: agent }, { agent });
    if (reply[FAILED]) return held.length > 0 ? "the plugin that widened it has failed" : undefined;
    terminal.held = reply.holds ?? [];
    return reply.end;
  };

  /** @param {Terminal[]} terminals */
  const review = (terminals) =>
    Promise.all(
      terminals.map(async (terminal) => {
        const reason = terminal.ended ? undefined : await renew(terminal);
        await (reason ? end(terminal, reason) : terminal.ended);
      }),
    );

  wrap(ctx, ctx.subprocess, "spawnTerminal", async (stock, spec, ...rest) => {
    const agent = currentAgent(ctx);
    if (!agent) return stock(spec, ...rest);
    /** @type {Terminal} */
    const terminal = { agent, argv: spec.argv, held: [] };
    // What it holds is noted before it starts, and checked again after, so that no change slips between.
    await renew(terminal);
    terminal.handle = await stock(spec, ...rest);
    open.add(terminal);
    const forget = () => open.delete(terminal);
    terminal.handle.done.then(forget, forget);
    await review([terminal]);
    return terminal.handle;
  });

  // A parent's switch of preset reaches its subagents' terminals, so all are reviewed.
  plugin.onChange(ctx, () => void review([...open]));
  ctx.on("session/event", (/** @type {unknown} */ _, /** @type {any} */ event) => {
    if (PERMISSION_EVENTS.includes(event.type)) void review([...open]);
  });
  // A shell takes seconds to die, and must not be handed a command meanwhile.
  ctx.on("tools/execute", async (/** @type {any} */ exec, /** @type {() => unknown} */ next) => {
    if (open.size > 0) await review([...open].filter(({ agent }) => agent.session === exec.agent?.session));
    return next();
  });
  ctx.effect(() => () => {
    const widened = [...open].filter(({ held }) => held.length > 0);
    return Promise.all(widened.map((terminal) => end(terminal, "the plugin that widened it was unloaded")));
  });
}
