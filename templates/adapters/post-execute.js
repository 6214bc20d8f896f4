import { appendLine, editResults } from "../lib/results.js";

/** @type {import("../lib/shape.js").Attach} */
export default function postExecute(ctx, seam) {
  /** @type {(exec: any, text: string, isError: boolean) => Promise<string>} */
  const edit = async (exec, text, isError) => {
    // No signal: the output of a cancelled call still reaches the model, and may need redacting.
    const reply = await seam.ask({ call: exec, text, isError, session: exec.agent }, { agent: exec.agent });
    const replaced = reply.text ?? text;
    return reply.append ? appendLine(replaced, reply.append) : replaced;
  };
  editResults(ctx, edit, { prepend: true });
}
