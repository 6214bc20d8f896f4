import assert from "node:assert/strict";
import { test } from "node:test";
import { YieldingRegistry } from "../../core/registry.js";
import { isAsync, wrap } from "../../core/wrap.js";
import { mount, newContext } from "../helpers.js";

class Greeter {
  greet() {
    return "stock";
  }
  async wait() {}
}

test("layers come off in any order, and leave nothing", async () => {
  for (const order of ["abc", "acb", "bac", "bca", "cab", "cba"]) {
    const root = await newContext();
    const greeter = new Greeter();
    const unload = {};
    for (const name of "abc") {
      unload[name] = await mount(root, (ctx) => wrap(ctx, greeter, "greet", (stock) => stock() + name));
    }
    let expected = "abc";
    for (const name of order) {
      await unload[name]();
      expected = expected.replace(name, "");
      assert.equal(greeter.greet(), `stock${expected}`);
    }
    assert.equal(Object.hasOwn(greeter, "greet"), false);
  }
});

test("a wrapper does not hide whether a method is async", async () => {
  const greeter = new Greeter();
  await mount(await newContext(), (ctx) => {
    wrap(ctx, greeter, "wait", (stock) => stock());
    wrap(ctx, greeter, "greet", async (stock) => stock());
  });
  assert.deepEqual([isAsync(greeter, "wait"), isAsync(greeter, "greet")], [true, false]);
});

test("a claimed name gives way to another, whichever comes first", async () => {
  const owners = new Map();
  const service = {
    register({ name, owner }) {
      if (owners.has(name)) throw new Error(`${name} is taken`);
      owners.set(name, owner);
      return () => owners.delete(name);
    },
  };
  const lost = [];
  service.register({ name: "early", owner: "them" });
  await mount(await newContext(), (ctx) => {
    const registry = new YieldingRegistry(ctx, service, "register");
    for (const name of ["early", "late", "free"]) {
      registry.claim({ name, register: () => service.register({ name, owner: "us" }), onLost: () => lost.push(name) });
    }
  });
  service.register({ name: "late", owner: "them" });
  assert.deepEqual(Object.fromEntries(owners), { early: "them", late: "them", free: "us" });
  assert.deepEqual(lost, ["early", "late"]);
  assert.throws(() => service.register({ name: "late" }), /late is taken/);
});
