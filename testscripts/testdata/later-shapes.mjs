// Reshapes the real services of the hybrid harness to the signatures that later releases have.
// Node preloads this file, so that the classes change before any plugin sees them. The harness then mounts it as a plugin.

import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

const resolve = createRequire(realpathSync(process.argv[1])).resolve;
const load = async (name) => await import(resolve(`@deepseek-ai/${name}`).replace(/\.cjs$/, ".mjs"));

// The rest of rc.8 still needs what later releases removed, so that is hidden from installed plugins and the test kit only.
function calledByPlugin() {
  const caller = new Error().stack
    .split("\n")
    .find((line) => line.includes("file:") && !/later-shapes|\/cordis\//.test(line));
  return /\/(profiles|driver)\//.test(caller);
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
presets.catalog = function () {
  const options = Object.keys(this.presets).map((value) => ({ value }));
  return { options, defaultOptions: options };
};
presets.current = function (subject) {
  return current.call(this, calledByPlugin() ? subject.log : subject);
};
hideFromPlugins((await load("dsh-session")).Session.prototype, "events");

// The write boundary follows the session's directory.
const moved = new Map();
const policy = (await load("dsh-sandbox-policy")).default.prototype;
const resolvePolicy = policy.resolve;
policy.resolve = function (request) {
  const stock = resolvePolicy.call(this, request);
  return moved.has(stock.sessionId) ? { ...stock, workspaceRoot: realpathSync(moved.get(stock.sessionId)) } : stock;
};

// Orders have names.
(await load("dsh-system-prompt")).default.prototype.getContextOrder = (name) => ({ SANDBOX_POLICY: 110 })[name];

// Live config is the volatile fields of a row. A write goes to the profile's patch, and from there through the real loader.
const yaml = createRequire(resolve("@deepseek-ai/dsh-app-boot"))("js-yaml");
const { default: Settings, SettingsConflictError } = await load("dsh-settings");
const settings = Settings.prototype;
const { describe, write } = settings;
const liveRows = (ctx) => [...ctx.get("loader").entries()].filter(({ fiber }) => hasVolatileField(fiber));
const hasVolatileField = (fiber) => Object.values(fiber?.runtime?.Config?.dict ?? {}).some(({ meta }) => meta.volatile);
const revisions = new Map();
const revisionOf = ({ id, config }) => {
  const seen = revisions.get(id) ?? [];
  if (seen.at(-1) !== JSON.stringify(config)) revisions.set(id, [...seen, JSON.stringify(config)]);
  return revisions.get(id)?.length ?? 0;
};
settings.configure = () => {};
hideFromPlugins(settings, "register");
settings.describe = function (options) {
  const rows = liveRows(this.ctx).map(({ options: row, fiber }) => {
    const { id, config = {} } = row;
    const schema = fiber.runtime.Config.toJSON();
    return { ns: id, schema, value: config, user: config, revision: revisionOf(row), applies: "live" };
  });
  return [...describe.call(this, options), ...rows];
};
settings.write = async function (id, input, mode, expectedRevision) {
  const row = liveRows(this.ctx).find(({ options }) => options.id === id);
  if (!row) return write.call(this, id, input, mode, expectedRevision);
  const revision = revisionOf(row.options);
  if ((expectedRevision ?? revision) !== revision) throw new SettingsConflictError(id, expectedRevision, revision);

  const fields = mode === "mutate" ? Object.fromEntries(input.map(({ path, value }) => [path[0], value])) : input;
  const config = JSON.parse(JSON.stringify({ ...row.options.config, ...fields }));
  const patch = new URL("cordis.patch.yml", this.ctx.baseUrl);
  const text = yaml.dump([...yaml.load(readFileSync(patch, "utf8")), { id, config }]);
  for (let tries = 0; !isDeepStrictEqual(row.options.config ?? {}, config); tries++) {
    if (tries % 50 === 0) writeFileSync(patch, text);
    await sleep(20);
  }
  await row.parent.tree.applyQueue;
};

// The routes of plugins have a guard to ask. It stands in for the login by refusing whoever says that they have none.
(await load("dsh-client-connection")).HostConnectionService.prototype.requestRejection = ({ headers }) =>
  headers.cookie === "logged-out" ? 401 : undefined;

// agent/session-start is gone, and agent/created has its source.
const events = (await load("cordis")).EventsService.prototype;
const { on } = events;
events.on = function (name, ...rest) {
  const renamed = { "agent/session-start": "removed", "agent/created": "agent/session-start" }[name];
  return on.call(this, renamed && calledByPlugin() ? renamed : name, ...rest);
};

export const name = "later-shapes";

export const apply = (ctx) => {
  ctx.provide("workingDirectory", {
    get: (session) => moved.get(session.id) ?? session.header.cwd,
    set: (id, directory) => moved.set(id, directory),
  });
  // The real event comes of any edit of the patch.
  const announced = new Map();
  const announce = () => {
    for (const { options } of liveRows(ctx)) {
      if (announced.get(options.id) === revisionOf(options)) continue;
      announced.set(options.id, revisionOf(options));
      ctx.emit("settings/document-updated", options.id, revisionOf(options));
    }
  };
  const timer = setInterval(announce, 50);
  ctx.effect(() => () => clearInterval(timer));
  void importSettings(ctx);
};

async function importSettings(ctx) {
  await ctx.get("loader").await();
  const file = `${process.env.DSH_HOME}/settings.yaml`;
  if (!existsSync(file)) return;
  const sections = yaml.load(readFileSync(file, "utf8"));
  renameSync(file, `${file}.imported`);
  for (const [id, fields] of Object.entries(sections)) await ctx.get("settings").update(id, fields);
}
