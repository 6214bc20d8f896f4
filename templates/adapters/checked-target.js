import { wrap } from "../lib/wrap.js";

const DENIED = "FS_SANDBOX_DENIED";

/** @type {import("../lib/shape.js").Attach} */
export default function checkedTarget(ctx, seam) {
  void probeDenial(ctx.fs).then((found) => {
    if (found !== DENIED) seam.fail(`expected fs.checkedTarget to deny with the code ${DENIED}, found ${found}`);
  });

  wrap(ctx, ctx.fs, "checkedTarget", async (stock, target, policy, ...rest) => {
    // Another plugin's probe has no session, and does not show that the file tools come this way.
    if (policy?.sessionId) seam.reached = true;
    try {
      return await stock(target, policy, ...rest);
    } catch (denial) {
      if (/** @type {any} */ (denial)?.code !== DENIED || !policy?.sessionId) throw denial;
      // The caller writes to what is returned, so the target that Go judges must be that very one.
      const fresh = await ctx.fs.resolve(target.displayPath).catch(() => undefined);
      const session = policy.sessionId;
      if (fresh && (await seam.ask({ path: fresh.targetKey, policy, session }, { agent: session })).allow) return fresh;
      throw denial;
    }
  });
}

/**
 * A denial under another code would pass for any other error, so the code is checked up front. Nothing is written.
 * @param {any} fs
 */
async function probeDenial(fs) {
  try {
    await fs.checkedTarget({ targetKey: "/", displayPath: "/" }, { mode: "workspace-write", workspaceRoot: "/tmp" });
    return "no denial";
  } catch (error) {
    return /** @type {any} */ (error)?.code ?? "an error with no code";
  }
}
