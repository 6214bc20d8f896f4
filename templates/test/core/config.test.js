import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveConfig } from "../../core/config.js";

const definition = {
  live: ["dirs", "on"],
  config: {
    type: "object",
    properties: {
      dirs: { type: "array", items: { type: "string" }, default: [] },
      on: { type: "boolean", default: true },
      name: { type: "string" },
    },
    required: ["name"],
  },
};
const row = { dirs: ["/row"], on: false, name: "n" };
const reasonsOf = ({ problems }) => problems.map(({ reason }) => reason);

test("settings win over the row, and an emptied one means the default", () => {
  assert.deepEqual(resolveConfig(definition, row, { values: { dirs: null, on: true } }), {
    value: { dirs: [], on: true, name: "n" },
    problems: [],
    complete: true,
  });
});

test("settings in doubt give back nothing from the row, and turn nothing on", () => {
  for (const settings of [{ values: {}, garbled: "garbled" }, { values: { dir: [] } }]) {
    const config = resolveConfig(definition, row, settings);
    assert.deepEqual(config.value, { dirs: [], on: false, name: "n" });
    assert.equal(config.problems.length, 1);
  }
});

test("a fault that hides no live option leaves the row in force", () => {
  for (const settings of [{ values: {}, stale: "stale" }, { values: { name: "not live" } }]) {
    const config = resolveConfig(definition, row, settings);
    assert.deepEqual(config.value, row);
    assert.equal(config.problems.length, 1);
  }
});

test("a config is incomplete without a required field, or if it is no map", () => {
  for (const [given, reason] of [
    [undefined, "name: is required"],
    [{ name: 1 }, "name: expected a string, found 1"],
    [["a"], "expected a map, found a list"],
  ]) {
    const config = resolveConfig(definition, given);
    assert.deepEqual([config.complete, reasonsOf(config)], [false, [reason]]);
  }
});
