import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, withValue } from "../../core/paths.js";
import { conform, explain } from "../../core/schema.js";
import { Warnings } from "../../core/warnings.js";

test("conform keeps what fits, and says where the rest is", () => {
  const schema = {
    type: "object",
    properties: {
      sizes: { type: "array", items: { type: "integer", maximum: 9 } },
      labels: { type: "object", additionalProperties: { enum: ["a"] } },
      depth: { type: "number", minimum: 1, default: 2 },
      constructor: { type: "string" },
      session: { view: "upper" },
    },
  };
  const given = { sizes: [1, 1.5, 10], labels: { k: "b" }, depth: 0, session: "s", spare: 1 };
  const { value, issues } = conform(schema, given, { strict: true, views: { upper: (text) => text.toUpperCase() } });
  assert.equal(JSON.stringify(value), '{"sizes":[1],"labels":{},"depth":2,"session":"S"}');
  assert.deepEqual(issues.map(explain), [
    "sizes[1]: expected an integer, found 1.5",
    "sizes[2]: expected at most 9, found 10",
    'labels.k: expected one of a, found "b"',
    "depth: expected at least 1, found 0",
    "spare: is not one of: sizes, labels, depth, constructor, session",
  ]);
});

test("a source is paths, constants and whatever holds them", () => {
  const source = [
    { name: "request.names.1", absent: "request.no.such", text: { const: "request" }, count: 3 },
    "request.no",
  ];
  assert.deepEqual(evaluate({ request: { names: ["a", "b"] } }, source), [
    { name: "b", text: "request", count: 3 },
    undefined,
  ]);
});

test("writing to a path leaves the original alone", () => {
  const roots = Object.freeze({ args: Object.freeze([1, Object.freeze({ kept: true })]) });
  assert.deepEqual(withValue(roots, "args.1.new.deep", 2), { args: [1, { kept: true, new: { deep: 2 } }] });
});

test("the page shows a warning while it stands, under one id", () => {
  const warnings = new Warnings("p", () => {});
  const shown = () => warnings.current().map(({ text }) => text);
  let standing = true;
  warnings.fault("down", () => standing);
  warnings.advise("advice");
  const [{ id }] = warnings.current();
  assert.deepEqual(shown(), ["down", "advice"]);

  warnings.fault("down", () => standing);
  warnings.forgetAdvice();
  standing = "was down";
  assert.deepEqual([shown(), warnings.current()[0].id], [["was down"], id]);

  standing = false;
  assert.deepEqual(shown(), []);
  warnings.fault("down");
  assert.notEqual(warnings.current()[0].id, id);

  for (let n = 0; n < 500; n++) warnings.report(`event ${n}`);
  assert.deepEqual([shown().length, shown().at(-1)], [100, "event 499"]);
});

test("a fault is told once, advice once for each config, and each on one line", () => {
  const lines = [];
  const warnings = new Warnings("p", (line) => lines.push(line));
  for (let round = 0; round < 2; round++) {
    warnings.fault("two\nlines\x1b");
    warnings.advise("advice");
    warnings.advise("advice");
    warnings.forgetAdvice();
  }
  assert.deepEqual(lines, ["[p] warning: two\\nlines\\u001b\n", "[p] warning: advice\n", "[p] warning: advice\n"]);
});
