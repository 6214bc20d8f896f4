import assert from "node:assert/strict";
import { test } from "node:test";
import { afterAwake, Stopwatch } from "../../bridge/clock.js";
import { pass } from "../helpers.js";

test("a delay counts the time awake", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const fired = [];
  afterAwake(1000, () => fired.push("kept"));
  const callOff = afterAwake(1000, () => fired.push("called off"));
  pass(t, 950);
  assert.deepEqual(fired, []);
  callOff();
  pass(t, 50);
  assert.deepEqual(fired, ["kept"]);
});

test("a delay takes an hour's sleep for one step", (t) => {
  const timers = [];
  t.mock.method(globalThis, "setTimeout", (run, _ms, ...args) => {
    timers.push(() => run(...args));
    return { unref() {} };
  });
  let fired = false;
  afterAwake(1000, () => {
    fired = true;
  });
  // However late a timer fires, it stands for no more than it was set for.
  for (let step = 0; step < 3; step++) timers.shift()();
  assert.equal(fired, false);
  timers.shift()();
  assert.equal(fired, true);
});

test("a stopwatch leaves out a sleep", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const stopwatch = new Stopwatch();
  now = 100;
  assert.equal(stopwatch.read(), 100);
  now += 3_600_000;
  assert.equal(stopwatch.read(), 350);
});
