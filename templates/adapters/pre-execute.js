/** @type {import("../lib/shape.js").Attach} */
export default function preExecute(ctx, seam) {
  const { name } = seam.plugin.definition;
  /** @type {(exec: any, next: () => Promise<any>) => Promise<any>} */
  const listener = async (exec, next) => {
    const { agent, signal } = exec;
    const { decision, reason } = await seam.ask({ call: exec, session: agent }, { agent, signal });
    if (decision === "deny") return { kind: "deny", reason: reason ?? `${name} denied this call` };
    // The strictest answer wins, so the other listeners are heard too.
    const others = await next();
    return decision === "ask" && others.kind === "allow" ? { kind: "ask", reason } : others;
  };
  ctx.on("tools/pre-execute", listener, { prepend: true });
}
