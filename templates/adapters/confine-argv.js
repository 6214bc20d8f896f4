import { sessionOf } from "../lib/session.js";

/** @type {import("../lib/shape.js").Attach} */
export default function confineArgv(ctx, seam) {
  seam.answer = async ({ argv }, { agent, signal }) => {
    const session = sessionOf(ctx, agent);
    if (!session) throw new Error("there is no session whose sandbox could be used");
    const policy = ctx.sandboxPolicy.resolve({ session });
    if (policy.mode === "danger-full-access") return { argv };
    const confined = await ctx.sandbox.confine(argv, policy, signal);
    return { argv: confined.argv, confined: true, denialSignatures: confined.denialSignatures };
  };
}
