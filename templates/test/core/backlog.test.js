import assert from "node:assert/strict";
import { test } from "node:test";
import { Backlog } from "../../core/backlog.js";
import { pass, until } from "../helpers.js";

function newBacklog() {
  const reports = [];
  const handling = [];
  const backlog = new Backlog((text) => reports.push(text), { events: 3, bytes: 100 });
  const add = (kind, bytes = 1) => {
    backlog.add({ kind, bytes, deliver: () => new Promise((finish) => handling.push({ kind, finish })) });
  };
  const finish = async () => {
    await until(() => handling.length > 0);
    assert.equal(handling.length, 1);
    const event = handling.pop();
    event.finish();
    return event.kind;
  };
  return { backlog, reports, add, finish };
}

test("events go one at a time, and those past either limit are counted", async () => {
  const { reports, add, finish } = newBacklog();
  add("a", 60);
  add("heavy", 60);
  for (const kind of ["b", "c", "late", "late"]) add(kind);
  assert.deepEqual([await finish(), await finish(), await finish()], ["a", "b", "c"]);
  await until(() => reports.length === 2);
  assert.deepEqual(reports, [
    "is 1 event behind, so new ones are dropped while there is no room",
    "has caught up, and dropped 3 events: 1 heavy, 2 late",
  ]);
});

test("one event is let through whatever its size", async () => {
  const { backlog, reports, add, finish } = newBacklog();
  add("huge", 1000);
  assert.equal(await finish(), "huge");
  await backlog.drain(1000);
  assert.deepEqual(reports, []);
});

test("at the end, what there is no time for is reported", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { backlog, reports, add, finish } = newBacklog();
  for (const kind of ["heard", "stuck", "waiting"]) add(kind);
  const drained = backlog.drain(1000);
  await finish();
  await new Promise(setImmediate);
  pass(t, 1000);
  await drained;
  assert.deepEqual(reports, ["was stopped, and dropped 2 events: 1 stuck, 1 waiting"]);
});
