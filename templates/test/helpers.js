import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { setImmediate as turn } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const file = fileURLToPath(new URL("fake-sidecar.js", import.meta.url));
export const fakeSidecar = { file, argv0: "node" };

/** A root context of the Cordis that the harness runs on. */
export async function newContext() {
  const { Context } = await import(createRequire(realpathSync(process.env.DSHGEN_DSH)).resolve("@deepseek-ai/cordis"));
  return new Context();
}

/** Mounts a function as a plugin, and returns what unloads it. */
export async function mount(ctx, apply) {
  const fiber = await ctx.plugin({ apply });
  return () => fiber.dispose();
}

/** Uses no timer, so that it works while those are mocked. */
export async function until(holds) {
  while (!holds()) await turn();
}

/** Moves mocked timers on in steps, as time passes for a process that is awake. */
export function pass(t, ms) {
  for (let passed = 0; passed < ms; passed += 50) t.mock.timers.tick(50);
}
