import assert from "node:assert/strict";
import { test } from "node:test";
import { redactValue } from "../../core/redaction.js";

async function redacted(value, shown, pattern, fixed = []) {
  const asked = [];
  const hide = (text) => text.replace(pattern, "#");
  const redact = async (text) => {
    asked.push(text);
    return hide(text);
  };
  const review = { shown, approved: hide(shown), redact, fixed: new Set(fixed), placeholder: "?" };
  return { ...(await redactValue(value, review)), asked };
}

test("what the redactor left in the text needs no second question", async () => {
  const value = ["one", { kind: "file" }];
  const outcome = await redacted(value, "1: one", /secret/g, ["kind", "file"]);
  assert.equal(outcome.value, value);
  assert.deepEqual(outcome.asked, []);
});

test("lines are asked about together, and keys and unshown strings with them", async () => {
  const value = [["a secret", "plain", "secret b"], { secret: "before\nsecret" }];
  const outcome = await redacted(value, "1: a secret\n2: plain\n3: secret b", /\bsecret\b/g);
  assert.deepEqual(outcome.value, [["a #", "plain", "# b"], { "#": "before\n#" }]);
  assert.deepEqual(outcome.asked, ["before\nsecret", "a secret\nsecret b\nsecret"]);
});

test("a string that is secret only where it stands is withheld", async () => {
  assert.deepEqual((await redacted(["hunter2"], "password: hunter2", /password: \w+/)).value, ["?"]);
  const lines = ["BEGIN", "key", "END", "unshown"];
  assert.deepEqual((await redacted(lines, "1: BEGIN\n2: key\n3: END", /BEGIN.*END/s)).value, [
    "?",
    "?",
    "?",
    "unshown",
  ]);
});

test("a text that shows a secret cut short is not safe", async () => {
  const line = `${"x".repeat(70)} secret`;
  assert.equal((await redacted([line], line.slice(0, -2), /secret/)).textIsSafe, false);
  assert.equal((await redacted([line], "updated", /secret/)).textIsSafe, true);
});
