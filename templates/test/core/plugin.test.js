import assert from "node:assert/strict";
import { test } from "node:test";
import { Plugin } from "../../core/plugin.js";
import { Warnings } from "../../core/warnings.js";
import { after, invoke } from "../../core/wiring.js";
import { fakeSidecar, mount, newContext, until } from "../helpers.js";

class Scale {
  weigh() {
    return { grams: 1 };
  }
  tare(grams) {
    if (grams < 0) throw new Error("out of range");
    return { zero: grams };
  }
}

const paths = { service: "scale", method: "weigh", send: {}, apply: { "result.grams": "grams" } };
const weigh = {
  name: "weigh",
  loses: "Weights are stock.",
  onFailure: "stock",
  request: { type: "object", properties: {} },
  reply: { type: "object", properties: { grams: { type: "integer", default: 99 }, note: { type: "string" } } },
  shapes: [
    { name: "later", needs: ["scale.weighAll"] },
    { name: "now", needs: ["scale.weigh"], attach: after(paths) },
  ],
};
const tare = {
  name: "tare",
  call: true,
  request: { type: "object", properties: { grams: { type: "integer" } } },
  reply: { type: "object", properties: { zero: { type: "integer" } } },
  shapes: [
    {
      needs: ["scale.tare"],
      attach: invoke({
        service: "scale",
        method: "tare",
        args: ["request.grams"],
        return: "result",
        skip: { when: { "request.grams": 0 }, return: { zero: -1 } },
      }),
    },
  ],
};

/** The fake sidecar answers each seam with what the row's replies say. */
async function mountPlugin(t, seams, replies) {
  const root = await newContext();
  const provideScale = (scale = new Scale()) => mount(root, (ctx) => void ctx.provide("scale", scale));
  const world = { root, provideScale, withdrawScale: await provideScale(), warnings: [] };
  const harness = {
    views: {},
    currentAgent: () => undefined,
    actFor: (_agent, act) => act({}),
    gateToolCalls(_ctx, objection) {
      world.objection = objection;
    },
  };
  const definition = { name: "p", id: "p", live: [], config: { type: "object", properties: { replies: {} } }, seams };
  const warnings = new Warnings("p", (line) => world.warnings.push(line));
  const surroundings = { harness, warnings, programs: { prepareMain: () => fakeSidecar }, readRow: (row) => row };
  const apply = (ctx, row) => {
    world.plugin = new Plugin(ctx, definition, row, surroundings);
    return world.plugin.start();
  };
  world.fiber = await root.plugin({ apply }, { replies });
  t.after(() => world.fiber.dispose());
  await until(() => world.plugin.sidecar.isAvailable);
  world.weigh = () => root.get("scale").weigh().grams;
  return world;
}

test("an edit of the row applies in place, to the very next call", async (t) => {
  const world = await mountPlugin(t, [weigh], { weigh: { grams: 5 } });
  const { plugin } = world;
  assert.deepEqual([plugin.seams[0].shape.name, world.weigh()], ["now", 5]);
  world.fiber.update({ replies: { weigh: { grams: 6 } } });
  assert.equal(world.weigh(), 6);
  await world.fiber.await();
  assert.equal(world.plugin, plugin);
  await world.fiber.dispose();
  assert.equal(world.weigh(), 1);
});

test("a zero reply gets no defaults, and a bad one is one warning", async (t) => {
  const world = await mountPlugin(t, [weigh], {});
  for (const [reply, grams] of [
    [{}, 1],
    [{ note: "set" }, 99],
    [{ grams: "five" }, 1],
  ]) {
    world.fiber.update({ replies: { weigh: reply } });
    assert.deepEqual([world.weigh(), world.weigh()], [grams, grams]);
  }
  assert.equal(world.warnings.length, 1);
  assert.match(world.warnings[0], /seam weigh failed: in its reply, grams: expected an integer.*behaves as stock/);
});

test("a guard objects while its seam is detached, and attaches again", async (t) => {
  const world = await mountPlugin(t, [{ ...weigh, onFailure: "refuse" }], { weigh: { grams: 5 } });
  assert.equal(world.objection(), undefined);
  await world.withdrawScale();
  assert.match(world.objection().message, /p refused this call, because its weigh check failed: it is not attached/);
  await world.provideScale();
  await until(() => !world.objection());
  assert.equal(world.weigh(), 5);

  world.fiber.update({ replies: { weigh: { grams: 5 } }, misspelt: true });
  assert.throws(world.weigh, /refused this call.*its config is invalid/);
});

test("a seam that fits no shape says what the nearest lacks", async (t) => {
  const shapes = [{ needs: ["scale.one", "scale.two"] }, { needs: ["scale.three"] }];
  const { warnings } = await mountPlugin(t, [{ ...weigh, shapes }], {});
  const problem = "expected scale.three, found no such member";
  assert.deepEqual(warnings, [`[p] warning: seam weigh did not attach: ${problem}. Weights are stock.\n`]);
});

test("a call runs its method, unless it is skipped", async (t) => {
  const { plugin, warnings } = await mountPlugin(t, [tare], {});
  const serve = (grams, scope = {}) => plugin.seams[0].serve({ grams }, scope);
  assert.deepEqual([serve(3), serve(0)], [{ zero: 3 }, { zero: -1 }]);
  assert.throws(() => serve(-1), /out of range/);
  // Go hears nothing of a call that it does not wait for, so the user does.
  serve(-1, { unattended: true });
  assert.deepEqual(warnings, ["[p] warning: call tare failed: out of range.\n"]);
});
