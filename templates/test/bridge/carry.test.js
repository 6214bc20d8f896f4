import assert from "node:assert/strict";
import { test } from "node:test";
import { carry, whyUncarriable } from "../../bridge/carry.js";

const MARK = "exec-with-carried-env";
const set = (variables) => ({ set: variables, unset: [] });

test("the helper goes inside the runner, and the changes under inert names", () => {
  const launch = { argv: ["runner", "--", "bash", "-c", "x"], env: { OWN: "1" } };
  assert.deepEqual(carry(launch, 2, { set: { PATH: "/p" }, unset: ["OLD"] }, "/helper"), {
    argv: ["runner", "--", "/helper", MARK, "bash", "-c", "x"],
    env: { OWN: "1", DSH_SET_PATH: "/p", DSH_UNSET_OLD: "" },
  });
});

test("a later plugin takes the place of an earlier one's helper and values", () => {
  const first = carry({ argv: ["runner", "--", "bash"] }, 2, set({ A: "a".repeat(131_069), B: "b" }), "/first");
  for (const commandAt of [2, 4]) {
    assert.deepEqual(carry(first, commandAt, { set: { A: "short" }, unset: ["B"] }, "/second"), {
      argv: ["runner", "--", "/second", MARK, "bash"],
      env: { DSH_SET_A: "short", DSH_UNSET_B: "" },
    });
  }
});

test("the longest value travels in pieces that the kernel takes, with no character cut", () => {
  const value = `x${"😀".repeat(32_767)}`;
  assert.equal(whyUncarriable("A", value), undefined);
  const { env } = carry({ argv: ["bash"] }, 0, set({ A: value }), "/helper");
  assert.deepEqual(Object.keys(env), ["DSH_SET_A", "DSH_MORE_1_A"]);
  assert.ok(Object.values(env).join("") === value);
  for (const [name, piece] of Object.entries(env)) assert.ok(piece.isWellFormed() && !whyUncarriable(name, piece));
});

test("what no process can be given is named", () => {
  assert.match(whyUncarriable("A", "x".repeat(131_070)), /over 131071 bytes/);
  assert.match(whyUncarriable("A=B", ""), /not a valid name/);
  assert.match(whyUncarriable("A", "\0"), /NUL/);
});
