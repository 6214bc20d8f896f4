// Reshapes the real services of harness 0.1.0-rc.8 to the signatures that later releases have.
// Node preloads this file, so that the classes change before any plugin sees them. The harness then mounts it as a plugin.

import { realpathSync } from "node:fs";
import { createRequire } from "node:module";

const resolve = createRequire(realpathSync(process.argv[1])).resolve;
const load = async (name) => await import(resolve(`@deepseek-ai/${name}`).replace(/\.cjs$/, ".mjs"));

// The rest of rc.8 still needs what later releases removed, so that is hidden from installed plugins only.
function calledByPlugin() {
  const caller = new Error().stack
    .split("\n")
    .find((line) => line.includes("file:") && !/later-shapes|\/cordis\//.test(line));
  return caller?.includes("/profiles/");
}

function hideFromPlugins(prototype, name) {
  const { get, value } = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    get() {
      return calledByPlugin() ? undefined : (value ?? get.call(this));
    },
  });
}

// confine is async, and takes a signal.
const sandbox = (await load("dsh-sandbox-local")).default.prototype;
const { confine } = sandbox;
sandbox.confine = async function (argv, policy, signal) {
  await new Promise(setImmediate);
  signal?.throwIfAborted();
  return confine.call(this, argv, policy);
};

// rc.8's terminal does not await it, so it is handed the awaited result.
const terminal = (await load("dsh-terminal-bash")).BashTerminalBackend.prototype;
const { spawn } = terminal;
terminal.spawn = async function (spec) {
  const { ctx, config } = this;
  const policy = ctx.sandboxPolicy.resolve({ session: spec.owner.session });
  const confined = await ctx.get("sandbox").confine([config.shellPath, ...config.shellArgs], policy);
  const get = (name) => (name === "sandbox" ? { confine: () => confined } : ctx.get(name));
  return spawn.call({ ...this, ctx: { get, terminals: ctx.terminals, sandboxPolicy: ctx.sandboxPolicy } }, spec);
};

// The shell has execute in place of run and start.
const shell = (await load("dsh-bash-sandbox")).default.prototype;
const { run, start } = shell;
let prepared;
shell.confine = () => prepared;
shell.execute = async function (spec) {
  const confined = spec.sandboxPolicy.mode !== "danger-full-access";
  prepared =
    confined && (await this.ctx.sandbox.confine(["bash", "-c", spec.command], spec.sandboxPolicy, spec.signal));
  if (spec.background) return start.call(this, spec);
  const result = run.call(this, spec);
  return { result: () => result };
};
shell.run = async function (spec) {
  return (await this.execute(spec)).result();
};
shell.start = function (spec) {
  const handle = { status: "running", readOutput: () => ({ delta: "", lossy: false }) };
  handle.done = this.execute({ ...spec, background: true }).then(async (real) => {
    await real.done;
    Object.assign(handle, real, { done: handle.done });
  });
  return handle;
};
hideFromPlugins(shell, "run");
hideFromPlugins(shell, "start");

// current takes a session, whose events are gone, and the catalog announces its changes.
const presets = (await load("dsh-permission-presets")).default.prototype;
const { current } = presets;
presets.emitCatalogChanged = function () {
  this.catalogChanges = (this.catalogChanges ?? 0) + 1;
};
presets.current = function (subject) {
  return current.call(this, calledByPlugin() ? subject.log : subject);
};
hideFromPlugins((await load("dsh-session")).Session.prototype, "events");

// Orders have names.
(await load("dsh-system-prompt")).default.prototype.getContextOrder = (name) => ({ SANDBOX_POLICY: 110 })[name];

// Live config is volatile fields, which the loader updates in place.
const WRITE = Symbol.for("cosmokit.volatile.write");
const Schema = (await load("schemastery")).default;
Schema.prototype.volatile = function () {
  return this.extra("volatile", true);
};
const resolveValue = Schema.resolve;
Schema.resolve = (data, schema, ...rest) => {
  let [value, ...others] = resolveValue(data, schema, ...rest);
  const write = (next) => {
    value = next;
  };
  return [schema?.meta.volatile ? { get: () => value, [WRITE]: write } : value, ...others];
};
const settings = (await load("dsh-settings")).default.prototype;
settings.configure = () => {};
hideFromPlugins(settings, "register");
settings.update = async function (id, edits) {
  const { fiber } = [...this.ctx.get("loader").entries()].find((entry) => entry.options.id === id);
  for (const [name, value] of Object.entries(edits)) fiber.config[name][WRITE](value);
  fiber.ctx.emit("loader/volatile-update", Object.keys(edits));
};

// agent/session-start is gone, and agent/created has its source.
const events = (await load("cordis")).EventsService.prototype;
const { on } = events;
events.on = function (name, ...rest) {
  const renamed = { "agent/session-start": "removed", "agent/created": "agent/session-start" }[name];
  return on.call(this, renamed && calledByPlugin() ? renamed : name, ...rest);
};

export const name = "later-shapes";

export const apply = (ctx) => {
  const moved = new Map();
  ctx.provide("workingDirectory", {
    get: (session) => moved.get(session.id) ?? session.header.cwd,
    set: (id, directory) => moved.set(id, directory),
  });
};
