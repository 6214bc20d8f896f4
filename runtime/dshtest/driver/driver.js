// A plugin that carries out the test kit's orders inside the harness.
// Orders arrive on descriptor 3 and answers leave on 4, so that no other process can reach it.

import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { browserOrders } from "./browser.js";
import { contractOrders } from "./contract.js";
import { settingsOrders } from "./settings.js";

export const name = "dshtest-driver";

/** @type {(ctx: any, config: { runner: string }) => void} */
export const apply = (ctx, { runner }) => {
  const answers = new Socket({ fd: 4, readable: false }).unref();
  /** @param {object} message */
  const send = (message) => answers.write(`${JSON.stringify(message)}\n`);
  /** @type {Record<string, (args: any) => unknown>} */
  const orders = {
    ...harnessOrders(ctx),
    ...sessionOrders(ctx),
    ...approvalOrders(ctx, send),
    ...settingsOrders(ctx),
    ...contractOrders(ctx),
    ...browserOrders(ctx),
  };

  createInterface({ input: new Socket({ fd: 3, writable: false }) })
    .on("line", async (line) => {
      const { id, order, args } = JSON.parse(line);
      try {
        send({ id, result: (await orders[order](args)) ?? null });
      } catch (error) {
        send({ id, error: String(/** @type {Error} */ (error)?.stack ?? error) });
      }
    })
    .on("close", () => process.kill(process.pid, "SIGTERM"));

  if (runner) {
    ctx.inject(["sandbox"], (/** @type {any} */ scope) => {
      scope.sandbox.internals.chain = [runner];
    });
  }
};

/** @param {any} ctx */
function harnessOrders(ctx) {
  const loader = () => ctx.get("loader");
  return {
    async booted() {
      await loader().await();
      // The launcher starts to watch the patch files only now, and fails if it is stopped meanwhile.
      for (let tries = 0; tries < 100 && !ctx.get("hmr"); tries++) await sleep(10);
    },

    /** @param {{ file: string, text: string, revision: number }} edit */
    async patch({ file, text, revision }) {
      const marker = () => [...loader().entries()].find((entry) => entry.options.id === "dshtest-revision");
      for (let tries = 0; marker()?.options.config.revision !== revision; tries++) {
        if (tries === 1000) throw new Error("the harness did not take the edited patch");
        // Written again now and then, since the watcher misses what happens while it starts.
        if (tries % 50 === 0) writeFileSync(file, text);
        await sleep(20);
      }
      await marker().parent.tree.applyQueue;
      await loader().await();
    },

    /** @param {{ body: string, args: unknown[] }} code */
    evaluate({ body, args }) {
      return new Function("ctx", "args", `return (async () => {${body}\n})()`)(ctx, args);
    },
  };
}

/** @param {any} ctx */
function sessionOrders(ctx) {
  const agentOf = (/** @type {string} */ id) => ctx.get("agents").get(id);
  return {
    /** @param {{ session: string, cwd?: string, resume?: boolean, terminal: boolean }} order */
    async open({ session, cwd, resume, terminal }) {
      const { provider, model } = ctx.get("agentDefaultModel").currentSelection();
      /** @param {any} agentCtx */
      const setup = async (agentCtx) => {
        // The web profile keeps its tools in agent presets.
        await ctx.get("agentPresets")?.mount(agentCtx);
        if (terminal) await mountTerminal(ctx, agentCtx);
      };
      const options = { agentOptions: { provider, model }, setup };
      const { agent } = await (resume
        ? ctx.get("agents").resume({ ...options, resumeSessionId: session })
        : ctx.get("agents").create({ ...options, sessionId: session, meta: { cwd } }));
      await agent.whenIdle();
    },

    /** @param {{ session: string, text: string }} order */
    async turn({ session, text }) {
      const agent = agentOf(session);
      let ending;
      const stop = ctx.on("session/event", (/** @type {any} */ { id }, /** @type {any} */ event) => {
        if (id === session && event.type === "turn/end") ending = event.data.reason;
      });
      agent.followup({ id: randomUUID(), role: "user", content: [{ type: "text", text }], source: { kind: "user" } });
      await agent.whenIdle();
      stop();
      await ctx.get("sessions").flush(agent.session);
      if (/** @type {any} */ (ending)?.kind === "error") throw new Error(`the turn failed: ${JSON.stringify(ending)}`);
    },

    /** @param {{ session: string, line: string }} order */
    async command({ session, line }) {
      const agent = agentOf(session);
      const settled = await ctx.get("commands").execute(agent, line, [], new AbortController().signal);
      await ctx.get("sessions").flush(agent.session);
      return settled?.result ?? { kind: "error", text: `there is no such command: ${line}` };
    },

    /** @param {{ session: string }} order */
    cancel({ session }) {
      agentOf(session).cancel({ kind: "user" });
    },
  };
}

/**
 * Mounts the packages of the Minimal mode's shell for one agent.
 * @param {any} ctx
 * @param {any} agentCtx
 */
async function mountTerminal(ctx, agentCtx) {
  const loader = ctx.get("loader");
  const realm = agentCtx.isolate("terminals");
  for (const name of ["dsh-terminal", "dsh-terminal-bash", "dsh-tool-bash-persistent"]) {
    const exports = await ctx.fiber.entry.parent.tree.import(`@deepseek-ai/${name}`);
    await realm.plugin(loader.unwrapExports(exports), {});
  }
}

/**
 * @param {any} ctx
 * @param {(message: object) => void} send
 */
function approvalOrders(ctx, send) {
  /** @type {Map<number, (allowed?: boolean) => void>} */
  const open = new Map();
  let lastId = 0;
  /** @type {(request: any, next: () => unknown) => Promise<unknown>} */
  const ask = async ({ toolName, reason }, next) => {
    const allowed = await new Promise((resolve) => {
      open.set(++lastId, resolve);
      send({ id: lastId, approval: { toolName, reason } });
    });
    if (allowed === undefined) return next();
    return allowed ? "allowed-once" : "rejected";
  };
  ctx.on("approval/request", ask);
  return {
    /** @param {{ id: number, allowed?: boolean }} answer */
    answerApproval({ id, allowed }) {
      open.get(id)?.(allowed);
      open.delete(id);
    },
  };
}
