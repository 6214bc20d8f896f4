import assert from "node:assert/strict";
import { test } from "node:test";
import { call, callBlocking } from "../../bridge/calls.js";
import { Code } from "../../bridge/errors.js";
import { Supervisor } from "../../bridge/supervisor.js";
import { fakeSidecar, pass, until } from "../helpers.js";

/** Timers are mocked, so that no limit is reached unless a test moves them on. */
function supervise(t, config = {}, program = () => fakeSidecar) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const news = [];
  const printed = [];
  const host = {
    answer: ({ method, scope }) =>
      method === "broken" ? Promise.reject(new Error("it broke")) : `${method} for ${scope}`,
    isImmediate: (method) => method === "immediate",
  };
  const supervisor = new Supervisor(program, host, {
    configured: (refusal) => news.push(refusal ?? "configured"),
    overdue: () => news.push("overdue"),
    down: (cause) => news.push(cause),
    printed: (line) => printed.push(line),
  });
  supervisor.configure(config);
  supervisor.start();
  t.after(() => supervisor.stop());
  return {
    supervisor,
    news,
    printed,
    ask: (method, input, limits) => call(supervisor, { method, input, scope: "the scope" }, limits),
    block: (method, input, deadlineMs) => callBlocking(supervisor, { method, input }, deadlineMs),
  };
}

test("a call waits for the latest config, and skipped ones are never sent", async (t) => {
  const { supervisor, news, ask, block } = supervise(t, { n: 1 });
  assert.deepEqual(await ask("config"), { n: 1 });
  for (const n of [2, 3, 4]) supervisor.configure({ n });
  assert.deepEqual(block("config"), { n: 4 });
  assert.deepEqual(await ask("heard"), [{ n: 1 }, { n: 2 }, { n: 4 }]);
  assert.deepEqual(news, ["configured", "configured"]);
});

test("without a config in force, nothing is asked", async (t) => {
  const { supervisor, news, ask } = supervise(t, { refuse: "no good" });
  await assert.rejects(ask("echo"), { code: Code.unavailable, message: "its config was not accepted" });
  supervisor.configure(null);
  await assert.rejects(ask("echo"), { message: "its config is invalid" });
  assert.deepEqual(news, ["no good", "configured"]);
});

test("a slow start holds calls up once, and is left to finish", async (t) => {
  const { supervisor, news, ask, block } = supervise(t, { hold: true });
  const early = ask("echo", "early");
  const patient = ask("echo", "patient", { startWaitMs: Number.POSITIVE_INFINITY });
  await until(() => supervisor.run.configuring);
  pass(t, 59_000);
  await assert.rejects(early, { message: "it is still starting" });
  assert.throws(() => block("echo"), { message: "it is still starting" });

  supervisor.run.connection.notify("$release");
  assert.equal(await patient, "patient");
  assert.deepEqual(news, ["overdue", "configured"]);
});

test("a start that misses its deadline is tried again with twice as long", async (t) => {
  const { supervisor, news } = supervise(t, { hold: true });
  for (const deadlineMs of [60_000, 120_000]) {
    await until(() => supervisor.run?.configuring);
    pass(t, deadlineMs + 100);
  }
  const ends = ["its Go process did not start within 60 s", "its Go process did not start within 120 s"];
  assert.deepEqual(news, ["overdue", ends[0], "overdue", ends[1], "overdue"]);
});

test("after a crash, the next run gets the config and the facts", async (t) => {
  const { supervisor, ask } = supervise(t, { n: 1 });
  supervisor.announce("$fact", "old");
  supervisor.announce("$fact", "new");
  await assert.rejects(ask("exit", 7), { code: Code.unavailable, message: "its Go process exited with status 7" });
  await assert.rejects(ask("echo"), { message: "its Go process is not running" });
  pass(t, 50);
  assert.deepEqual(await ask("heard"), ["new", { n: 1 }]);
});

test("a program that cannot run is tried less and less often", (t) => {
  const { news } = supervise(t, {}, () => assert.fail("it is missing"));
  pass(t, 10_000);
  assert.deepEqual(news, Array(9).fill("it is missing"));
});

test("a signal or a deadline ends a call, tells the sidecar, and leaves it running", async (t) => {
  const { ask, block } = supervise(t);
  await ask("echo");
  const controller = new AbortController();
  const cancelled = ask("hang", null, { signal: controller.signal });
  controller.abort();
  await assert.rejects(cancelled, { code: Code.cancelled });

  const late = ask("hang", null, { deadlineMs: 500 });
  pass(t, 500);
  await assert.rejects(late, { code: Code.late, message: /deadline of 0.5 s/ });
  assert.throws(() => block("hang", null, 20), { code: Code.late });
  assert.deepEqual(await ask("heard"), [{}, "cancel 3", "cancel 4", "cancel 5"]);
});

test("a blocking call outlasts full pipes", async (t) => {
  const { printed, ask, block } = supervise(t);
  await ask("echo");
  const large = "€".repeat(2_000_000);
  assert.ok(block("echo", large) === large);
  assert.equal(block("print", 2000), "printed");
  await until(() => printed.length === 2000);
  assert.throws(() => block("echo", "x".repeat(128 * 1024 * 1024)), /limit of 128 MiB/);
});

test("a large request gets longer than the 3 s of a blocking call", async (t) => {
  const { ask, block } = supervise(t);
  await ask("echo");
  assert.equal(block("dawdle", { ms: 3200, text: "x".repeat(16_000_000) }), "done");
});

test("only immediate calls are answered inside a blocking one", async (t) => {
  const { ask, block } = supervise(t);
  assert.equal(await ask("callBack", "ordinary"), "ordinary for the scope");
  assert.equal(await ask("callBack", "broken"), "it broke");
  assert.equal(block("callBack", "immediate"), "immediate for undefined");
  assert.match(block("callBack", "ordinary"), /cannot be called from a synchronous seam/);
});

test("a sidecar that will not stop is killed", async (t) => {
  const { supervisor, ask } = supervise(t, { linger: true });
  await ask("echo");
  const stopped = supervisor.stop();
  pass(t, 3000);
  assert.equal(await stopped, "its Go process did not stop within 3 s, and was killed");
});
