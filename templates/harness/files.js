// How the sandbox checks a write by one of the file tools.

import { wrap } from "../core/wrap.js";

const DENIED = "FS_SANDBOX_DENIED";

/**
 * @typedef {object} Review
 * @property {() => void} onCheck A session's write is being checked.
 * @property {(path: string, policy: { sessionId: string }) => Promise<boolean>} allows Reconsiders a denial.
 */

/**
 * @param {any} ctx
 * @param {Review} review
 */
export function reviewDeniedWrites(ctx, { onCheck, allows }) {
  wrap(ctx, ctx.fs, "checkedTarget", async (stock, target, policy, ...rest) => {
    // A probe has no session, and does not show that the file tools come this way.
    if (!policy?.sessionId) return stock(target, policy, ...rest);
    onCheck();
    try {
      return await stock(target, policy, ...rest);
    } catch (error) {
      if (/** @type {any} */ (error)?.code !== DENIED) throw error;
      // The caller writes to what is returned, so the target that is judged must be that very one.
      const fresh = await ctx.fs.resolve(target.displayPath).catch(() => undefined);
      if (fresh && (await allows(fresh.targetKey, policy))) return fresh;
      throw error;
    }
  });
}

/**
 * A denial under another code would pass for any other error, so the code is checked up front. Nothing is written.
 * @param {any} ctx
 * @returns {Promise<string | undefined>} What was expected and what was found, if they differ.
 */
export async function probeDenial(ctx) {
  let found = "no denial";
  try {
    const root = { targetKey: "/", displayPath: "/" };
    await ctx.fs.checkedTarget(root, { mode: "workspace-write", workspaceRoot: "/tmp" });
  } catch (error) {
    found = /** @type {any} */ (error)?.code ?? "an error with no code";
  }
  return found === DENIED ? undefined : `expected fs.checkedTarget to deny with the code ${DENIED}, found ${found}`;
}
